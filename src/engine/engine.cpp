#include "engine/engine.h"

#include <cmath>

#include "core/errors.h"
#include "core/numbers.h"

namespace vida {

Counts Engine::countForPicture(const BinGrid& grid) {
    Counts counts{.topology = topology(), .grid = grid};
    counts.onHost.resize(grid.size().area());
    countInBins(grid, counts.onHost);
    return counts;
}

Counts Engine::countWithTints(const BinGrid& grid, const StateLights& lights) {
    Counts counts = Engine::countForPicture(grid);
    std::vector<LightSum> sums(counts.onHost.size());
    const Point anchor = topology().anchor();
    read(grid.cells().moved(anchor)).forEachRun([&](const Run& run) {
        const Point start = run.start - anchor;
        for (Coord x = start.x; x < start.x + run.length; ++x)
            sums[grid.indexOf({x >> grid.level, start.y >> grid.level})].add(lights[run.state], 1);
    });
    for (const LightSum& sum : sums) counts.tintsOnHost.push_back(sum.tint());
    return counts;
}

double Engine::bytesIfDense(const Rect& region) const {
    const Rect onBoard = region & topology().extent();
    const std::size_t bytesPerBlock = Pattern::bytesPerBlock(ruleAndGrid_.rule.states());
    return onBoard.coarsened(kBlockLevel).area() * static_cast<double>(bytesPerBlock);
}

double Engine::bytesToRead(const Rect& region) {
    // At worst a block stands for one tile, which is two copies of half as many cells.
    constexpr double kMostBytesPerByteUsed = 1.0 * Pattern::kBytesPerBlock / sizeof(Block);
    return std::min(bytesIfDense(region), kMostBytesPerByteUsed * static_cast<double>(memoryUsed()));
}

void Engine::restore(const Cells& cells, const BigInt& generation, std::uint64_t memory) {
    const auto* pattern = std::get_if<Pattern>(&cells);
    const Pattern expanded = pattern != nullptr ? Pattern() : toPattern(cells, memory);
    erase(kEverywhere);
    paint(pattern != nullptr ? *pattern : expanded, Ink::Live);
    setGeneration(generation);
}

void checkBoardFits(const Topology& board, double bytes, std::uint64_t budget, std::string_view memoryName) {
    const auto available = static_cast<double>(budget);
    if (bytes <= available) return;
    constexpr double kShareWithoutPadding = 0.93;  // another size may round up by more than this one
    const double side = std::sqrt(kShareWithoutPadding * board.extent().area() * available / bytes);
    const double round = std::pow(10, std::max(0.0, std::floor(std::log10(side + 1)) - 2));
    throw TooLarge("a {}x{} board needs {} of {}, but {} is available; about {:.0f}x{:.0f} would fit",
                   board.x.size, board.y.size, formatBytes(bytes), memoryName, formatBytes(available),
                   std::floor(side / round) * round, std::floor(side / round) * round);
}

void failAtEdgeOfRange() {
    throw LimitReached("the pattern has reached the end of the 64-bit range of coordinates");
}

void failOutOfMemory(std::uint64_t budget) {
    throw LimitReached("out of memory: the pattern needs more than {}",
                       formatBytes(static_cast<double>(budget)));
}

}  // namespace vida
