// The plane, or a tube, on the CPU: a pool of tiles, each a column of words. A pass lays awake tiles side
// by side in the layers of a StepBuffer, each with a margin of one byte, and steps dozens at once.
#include <cstring>

#include "engine/cpu/cpu_engine.h"
#include "engine/tile_pool.h"
#include "platform/memory.h"
#include "platform/parallel.h"

namespace vida {
namespace {

constexpr int kRows = CpuRegion::kRows;
constexpr int kDeepestTilePass = 8;
constexpr int kBytesWithMargins = 10;

using Slot = TilePool::Slot;
using Tile = std::array<std::uint64_t, kRows>;

/// Finds the zones of a tile from the ORs of all its rows, and of those near the top and the bottom.
TilePool::Zones zonesOf(std::uint64_t top, std::uint64_t middle, std::uint64_t bottom) {
    const std::uint64_t all = top | middle | bottom;
    return (all != 0 ? TilePool::kAnywhere : 0) |
           (all << (64 - kDeepestTilePass) != 0 ? TilePool::kWest : 0) |
           (all >> (64 - kDeepestTilePass) != 0 ? TilePool::kEast : 0) | (top != 0 ? TilePool::kNorth : 0) |
           (bottom != 0 ? TilePool::kSouth : 0);
}

class CpuPlane final : public CpuEngine {
public:
    CpuPlane(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : CpuEngine(ruleAndGrid, settings),
          pool_(topology(), {64, kRows}, [this](std::size_t slots) { reserve(slots); }) {
        reserve(1);
    }

    [[nodiscard]] std::uint64_t memoryUsed() const override { return pool_.size() * kBytesPerTile; }

    void setGeneration(const BigInt& generation) override {
        CpuEngine::setGeneration(generation);
        pool_.wakeAll();
    }

private:
    static constexpr std::size_t kBytesPerTile = 2 * sizeof(Tile) + TilePool::kBytesPerTile;

    void reserve(std::size_t slots) {
        if (slots <= std::min(front_.size(), back_.size())) return;
        const std::size_t most = std::min<std::size_t>(settings_.memory / kBytesPerTile, UINT32_MAX);
        if (slots > most) failOutOfMemory(settings_.memory);
        try {
            front_.grow(std::min(most, std::max<std::size_t>(2 * slots, 256)));
            back_.grow(front_.size());
        } catch (const std::bad_alloc&) {
            failOutOfMemory(memoryUsed());
        }
    }

    std::vector<CpuRegion> regionsIn(const Rect& area, Access access) override {
        const auto slots = pool_.tilesFor(area, access);
        std::vector<CpuRegion> tiles;
        tiles.reserve(slots.size());
        for (const Slot slot : slots) tiles.push_back({pool_.cellsOf(slot), front_[slot].data(), 1});
        return tiles;
    }

    [[nodiscard]] std::uint64_t wordFrom(Point cell) const override {
        return front_[pool_.find(cell)][cell.y & (kRows - 1)] >> (cell.x & 63);
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = topology().hasDeadEdges()
                              ? 1
                              : static_cast<int>(std::min<std::uint64_t>(wanted, kDeepestTilePass));
        awake_ = pool_.beginRound(depth);
        reports_.resize(awake_.size());
        inPass_ = true;
        rowBytes_ = StepBuffer::leastRowBytes();
        return {depth, isOdd(generation_), ceilDiv(awake_.size(), tilesPerPart()),
                64.0 * kRows * static_cast<double>(tilesPerPart())};
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        constexpr std::size_t kPartsWorthSharing = 2;
        parallelFor(count, count >= kPartsWorthSharing ? settings_.threads : 1,
                    [&](std::size_t i) { runPart(pass, first + i); });
    }

    void endPass(const Pass& /*pass*/) override {
        pool_.endRound(reports_, 1);
        std::swap(front_, back_);
        inPass_ = false;
    }

    void abandonPass() override {
        CpuEngine::abandonPass();
        if (std::exchange(inPass_, false)) pool_.abandonRound();
    }

    [[nodiscard]] std::size_t tilesPerPart() const {
        return static_cast<std::size_t>(rowBytes_ / kBytesWithMargins) * StepBuffer::kLayers;
    }

    void runPart(const Pass& pass, std::size_t part) {
        thread_local StepBuffer threadsBuffer;
        StepBuffer& buffer = threadsBuffer;
        buffer.reshape(static_cast<int>(rowBytes_), kRows + 2 * pass.depth);
        const std::size_t first = part * tilesPerPart();
        const int count = static_cast<int>(std::min(tilesPerPart(), awake_.size() - first));
        const auto placeOf = [&](int i, int y) {
            return buffer.row(i % StepBuffer::kLayers, y) + i / StepBuffer::kLayers * kBytesWithMargins;
        };
        for (int i = 0; i < count; ++i) {
            if (i + 2 < count) prefetch(awake_[first + i + 2]);
            gather(awake_[first + i], pass.depth, placeOf(i, 0));
        }
        buffer.step(rule_, pass.depth, pass.oddGeneration);
        for (int i = 0; i < count; ++i)
            reports_[first + i] = scatter(placeOf(i, pass.depth) + 1, awake_[first + i]);
    }

    /// Tiles lie in no order, so the processor cannot guess which it will need.
    void prefetch(Slot slot) const {
        constexpr int kRowsPerLine = 8;
        const TilePool::Neighbours& around = pool_.neighbours(slot);
        for (int column = 0; column < 3; ++column) {
            __builtin_prefetch(&front_[around[column]].back());
            __builtin_prefetch(&front_[around[6 + column]].front());
            for (int y = 0; y < kRows; y += kRowsPerLine) __builtin_prefetch(&front_[around[3 + column]][y]);
        }
        for (int y = 0; y < kRows; y += kRowsPerLine) __builtin_prefetch(&back_[slot][y], 1, 2);
    }

    void gather(Slot slot, int depth, std::uint8_t* to) const {
        const std::ptrdiff_t rowBytes = rowBytes_;
        if (!topology().isInfinitePlane()) {
            const Rect window = Rect::at(pool_.cellsOf(slot).corner(), 64, kRows).grown(kDeepestTilePass);
            if (!topology().extent().contains(window.moved(topology().anchor())))
                return gatherAcrossEdges(window, depth, to);
        }
        const TilePool::Neighbours& around = pool_.neighbours(slot);
        const auto copyRows = [&](int westIndex, int first, int end) {
            const std::uint64_t* west = front_[around[westIndex]].data();
            const std::uint64_t* middle = front_[around[westIndex + 1]].data();
            const std::uint64_t* east = front_[around[westIndex + 2]].data();
#pragma GCC unroll 8
            for (int y = first; y < end; ++y, to += rowBytes) {
                // A whole byte of either neighbour, since words are little-endian.
                to[0] = reinterpret_cast<const std::uint8_t*>(west + y)[7];
                std::memcpy(to + 1, middle + y, 8);
                to[9] = reinterpret_cast<const std::uint8_t*>(east + y)[0];
            }
        };
        copyRows(0, kRows - depth, kRows);
        copyRows(3, 0, kRows);
        copyRows(6, 0, depth);
    }

    void gatherAcrossEdges(const Rect& window, int depth, std::uint8_t* to) const {
        const int unused = kDeepestTilePass - depth;
        for (Coord y = window.top + unused; y < window.bottom - unused; ++y, to += rowBytes_) {
            const std::array cells{cellsSeenFrom({window.left, y}, 64),
                                   cellsSeenFrom({window.left + 64, y}, 16)};
            std::memcpy(to, cells.data(), kBytesWithMargins);
        }
    }

    TilePool::Report scatter(const std::uint8_t* from, Slot slot) const {
        const std::ptrdiff_t rowBytes = rowBytes_;

        std::uint64_t* tile = back_[slot].data();
        // Two rows at a time, in the vectors that every processor has.
        using Pair = std::uint64_t __attribute__((vector_size(16)));
        std::array<std::uint64_t, 3> live{};  // near the top, in the middle, near the bottom
        std::array<std::uint64_t, 3> changed{};
        const auto copyRows = [&](int zone, int first, int end, auto wordAt) {
            Pair anyLive{};
            Pair anyChanged{};
#pragma GCC unroll 8
            for (int y = first; y < end; y += 2) {
                const Pair words{wordAt(y), wordAt(y + 1)};
                anyLive |= words;
                anyChanged |= words ^ Pair { tile[y], tile[y + 1] };
                std::memcpy(tile + y, &words, sizeof words);
            }
            live[zone] = anyLive[0] | anyLive[1];
            changed[zone] = anyChanged[0] | anyChanged[1];
        };
        const auto copyTile = [&](auto wordAt) {
            copyRows(0, 0, kDeepestTilePass, wordAt);
            copyRows(1, kDeepestTilePass, kRows - kDeepestTilePass, wordAt);
            copyRows(2, kRows - kDeepestTilePass, kRows, wordAt);
        };
        const auto stepped = [&](int y) {
            std::uint64_t word = 0;
            std::memcpy(&word, from + y * rowBytes, sizeof word);
            return word;
        };
        if (topology().isInfinitePlane()) {
            copyTile(stepped);
        } else {
            const Rect cells = pool_.cellsOf(slot);
            copyTile([&, columns = bitRange(0, cells.width())](int y) {
                return y < cells.height() ? stepped(y) & columns : 0;
            });
        }
        return {zonesOf(changed[0], changed[1], changed[2]), zonesOf(live[0], live[1], live[2])};
    }

    PagedArray<Tile> front_;
    PagedArray<Tile> back_;
    TilePool pool_;
    std::span<const Slot> awake_;
    std::vector<TilePool::Report> reports_;
    std::ptrdiff_t rowBytes_ = 0;
    bool inPass_ = false;
};

}  // namespace

std::unique_ptr<Engine> makeCpuPlane(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return std::make_unique<CpuPlane>(ruleAndGrid, settings);
}

}  // namespace vida
