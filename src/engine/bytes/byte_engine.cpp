#include "engine/bytes/byte_engine.h"

#include <climits>
#include <cstring>
#include <numeric>
#include <unordered_map>

#include "core/byte_lanes.h"
#include "core/limits.h"
#include "platform/parallel.h"

namespace vida {
namespace {

constexpr int kSquareSide = ByteRegion::kSquareSide;

void fillSquare(const ByteRegion& square, const Soup& soup, Point anchor) {
    constexpr int kWordLevel = 5;
    constexpr int kWordBits = 1 << kWordLevel;
    const auto [width, height] = square.cells.size();
    const Point corner = square.cells.corner() + anchor;
    const auto firstBit = static_cast<unsigned>(corner.x & (kWordBits - 1));
    constexpr int kWords = kSquareSide / kWordBits + 1;
    std::array<std::uint32_t, kWords> words{};
    for (int y = 0; y < height; ++y) {
        if (!soup.isEmpty()) soup.generate(corner.x >> kWordLevel, corner.y + y, words);
        std::array<std::uint64_t, kWords * kWordBits / CHAR_BIT> cells{};
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = spreadBits(words[i * CHAR_BIT / kWordBits] >> i * CHAR_BIT % kWordBits);
        std::memcpy(square.rows[y], reinterpret_cast<const State*>(cells.data()) + firstBit, width);
    }
}

}  // namespace

std::unique_ptr<Engine> makeByteEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    const Topology& topology = ruleAndGrid.topology;
    if (!topology.isBounded()) return makeBytePlane(ruleAndGrid, settings);
    checkBoardFits(topology, bytesPerCell(ruleAndGrid.rule) * topology.extent().area(), settings.memory,
                   "memory");
    return makeByteBoard(ruleAndGrid, settings);
}

bool anyOf(std::span<const State> flags) {
    return std::accumulate(flags.begin(), flags.end(), State{0}, std::bit_or<State>()) != 0;
}

ByteEngine::ByteEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
    : PassEngine(ruleAndGrid),
      settings_(settings),
      stepper_(this->ruleAndGrid(), [this](const Rect& area, ByteRows to) { copyOut(area, to); }) {}

int ByteEngine::threadsFor(Extent size) const {
    const double room = Limits{.memory = settings_.memory}.roomBeside(static_cast<double>(memoryUsed()));
    return static_cast<int>(std::clamp<double>(room / stepper_.bytesToStep(size), 1, settings_.threads));
}

void ByteEngine::forEachSquare(const Rect& area, Access access, const RegionVisitor& visit) {
    forEachRegion(area, access, [&](const ByteRegion& region) {
        const ByteRegion part = region.clipped(area);
        const Rect squares = part.cells.coarsened(ByteRegion::kSquareLevel);
        for (Coord y = squares.top; y < squares.bottom; ++y) {
            for (Coord x = squares.left; x < squares.right; ++x)
                visit(part.clipped(Rect::at({x * kSquareSide, y * kSquareSide}, kSquareSide, kSquareSide)));
        }
    });
}

template <typename Work, typename Merge>
void ByteEngine::mapSquares(const Rect& area, Access access, const Work& work, const Merge& merge) {
    constexpr std::size_t kSquaresInBatch = 1 << 12;
    constexpr std::size_t kSquaresInPart = 32;
    std::vector<ByteRegion> batch;
    const auto runBatch = [&] {
        std::vector<std::invoke_result_t<Work, ByteRegion>> results(batch.size());
        parallelFor(ceilDiv(batch.size(), kSquaresInPart), settings_.threads, [&](std::size_t part) {
            const std::size_t end = std::min((part + 1) * kSquaresInPart, batch.size());
            for (std::size_t i = part * kSquaresInPart; i < end; ++i) results[i] = work(batch[i]);
        });
        for (std::size_t i = 0; i < batch.size(); ++i) merge(batch[i], results[i]);
        batch.clear();
    };
    forEachSquare(area, access, [&](const ByteRegion& square) {
        batch.push_back(square);
        if (batch.size() == kSquaresInBatch) runBatch();
    });
    runBatch();
}

void ByteEngine::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    const Access access = ink == Ink::Live ? Access::Write : Access::Erase;
    const auto paintBlock = [&](Point corner, const StateBlock& states) {
        const Rect area = Rect::at(corner, kSquareSide, kSquareSide) & local(kEverywhere);
        forEachSquare(area, access, [&](const ByteRegion& square) {
            const auto [width, height] = square.cells.size();
            const auto offset =
                static_cast<int>((square.cells.top - corner.y) * kSquareSide + square.cells.left - corner.x);
            for (int y = 0; y < height; ++y) {
                const State* given = &states[offset + y * kSquareSide];
                State* row = square.rows[y];
                for (int x = 0; x < width; ++x)
                    row[x] = given[x] == 0 ? row[x] : ink == Ink::Live ? given[x] : 0;
            }
        });
    };
    cells.forEachPiece(-topology().anchor(), [&](const Pattern& aligned) {
        for (const auto& [key, block] : aligned.blocks()) paintBlock(key.corner(), aligned.statesOf(key));
    });
}

void ByteEngine::fill(const Rect& region, const Soup& soup) {
    abandonPass();
    const auto work = [&](const ByteRegion& square) {
        fillSquare(square, soup, topology().anchor());
        return std::monostate();
    };
    mapSquares(local(region), soup.isEmpty() ? Access::Erase : Access::Write, work, [](const auto&...) {});
}

void ByteEngine::addCells(const ByteRegion& square, Pattern& pattern) const {
    StateBlock states{};
    copyCells(square.rows, {states.data(), kSquareSide}, square.cells.size());
    pattern.addBlock(square.cells.corner() + topology().anchor(), states);
}

Pattern ByteEngine::read(const Rect& region) {
    Pattern pattern;
    forEachSquare(local(region), Access::Read, [&](const ByteRegion& square) { addCells(square, pattern); });
    return pattern;
}

void ByteEngine::forEachTile(const std::function<void(const Rect&)>& visit) {
    forEachSquare(local(kEverywhere), Access::Read,
                  [&](const ByteRegion& square) { visit(square.cells.moved(topology().anchor())); });
}

void ByteEngine::forEachPiece(const PieceVisitor& visit) {
    Pattern piece;
    forEachSquare(local(kEverywhere), Access::Read, [&](const ByteRegion& square) {
        addCells(square, piece);
        if (piece.bytes() >= Pattern::kBytesPerPiece) visit(std::exchange(piece, {}));
    });
    visit(piece);
}

Statistics ByteEngine::statistics() {
    const bool hasMarks = ruleAndGrid().rule.hasMarks();
    SquareStatistics all;
    mapSquares(
        local(kEverywhere), Access::Read,
        [&](const ByteRegion& square) { return statisticsOf(square, hasMarks ? 1 : UINT8_MAX); },
        [&](const ByteRegion& /*square*/, const SquareStatistics& part) {
            all = {all.population + part.population, all.live | part.live, all.occupied | part.occupied};
        });
    const Point anchor = topology().anchor();
    return Statistics::of(all.population, all.live.moved(anchor),
                          hasMarks ? all.occupied.moved(anchor) : Rect{});
}

void ByteEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    std::ranges::fill(counts, 0);
    count({grid, counts});
}

Counts ByteEngine::countWithTints(const BinGrid& grid, const StateLights& lights) {
    Counts counts{.topology = topology(), .grid = grid};
    counts.onHost.resize(grid.size().area());
    counts.tintsOnHost.resize(grid.size().area());
    StateLights ofCells = lights;
    ofCells[0] = {};
    count({grid, counts.onHost, &ofCells, counts.tintsOnHost});
    return counts;
}

void ByteEngine::count(const BinTargets& targets) {
    const BinGrid& grid = targets.grid;
    const Rect area = grid.cells() & local(kEverywhere);
    if (grid.level <= ByteRegion::kSquareLevel) {
        const auto work = [&](const ByteRegion& square) {
            setBins(square, targets);
            return std::monostate();
        };
        return mapSquares(area, Access::Read, work, [](const auto&...) {});
    }

    struct Total {
        std::uint64_t cells = 0;
        LightSum light;
    };
    std::unordered_map<std::size_t, Total> totals;
    mapSquares(
        area, Access::Read, [&](const ByteRegion& square) { return sumOf(square, targets.lights); },
        [&](const ByteRegion& square, const LightSum& part) {
            Total& total =
                totals[grid.indexOf({square.cells.left >> grid.level, square.cells.top >> grid.level})];
            total.cells += static_cast<std::uint64_t>(part.cells);
            for (std::size_t channel = 0; channel < part.light.size(); ++channel)
                total.light.light[channel] += part.light[channel];
            total.light.cells += part.cells;
        });
    for (const auto& [bin, total] : totals) {
        targets.counts[bin] = grid.inUnits(total.cells);
        if (targets.lights != nullptr) targets.tints[bin] = total.light.tint();
    }
}

}  // namespace vida
