#include "engine/cpu/cpu_engine.h"

#include <vector>

#include "engine/bytes/byte_engine.h"
#include "engine/transposed_engine.h"
#include "platform/parallel.h"

namespace vida {

std::unique_ptr<Engine> makeCpuEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    if (!ruleAndGrid.rule.isLifeLike()) return makeByteEngine(ruleAndGrid, settings);
    const Topology& topology = ruleAndGrid.topology;
    if (!topology.isBounded()) return makeCpuPlane(ruleAndGrid, settings);

    // A kernel's vectors lie along the rows, and would be nearly all margin on a narrow board.
    constexpr std::int64_t kLeastWidthUpright = 64;
    constexpr std::int64_t kLeastHeightToTranspose = 512;
    const bool isNarrow = topology.x.size < kLeastWidthUpright && topology.y.size >= kLeastHeightToTranspose;
    const RuleAndGrid stored = isNarrow ? transposed(ruleAndGrid) : ruleAndGrid;
    checkBoardFits(topology, bytesOfCpuBoard(stored.topology), settings.memory, "memory");
    auto board = makeCpuBoard(stored, settings);
    return isNarrow ? makeTransposedEngine(ruleAndGrid, std::move(board)) : std::move(board);
}

void CpuEngine::forEachBatch(const Rect& area, Access access,
                             const std::function<void(std::span<const CpuRegion>)>& visit) {
    constexpr std::size_t kRegionsInBatch = 1 << 14;
    std::vector<CpuRegion> batch;
    forEachRegion(area, access, [&](const CpuRegion& region) {
        batch.push_back(region);
        if (batch.size() < kRegionsInBatch) return;
        visit(batch);
        batch.clear();
    });
    visit(batch);
}

void CpuEngine::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    const Access access = ink == Ink::Live ? Access::Write : Access::Erase;
    const auto paintBlock = [&](Point corner, const Block& block) {
        forEachRegion(rectOfBlock(corner) & local(kEverywhere), access, [&](const CpuRegion& region) {
            for (int y = 0; y < region.rows(); ++y) {
                const std::uint64_t bits = block[region.cells.top + y - corner.y];
                std::uint64_t& word = region.row(y)[(corner.x - region.cells.left) / 64];
                word = ink == Ink::Live ? word | bits : word & ~bits;
            }
        });
    };
    cells.forEachPiece(-topology().anchor(), [&](const Pattern& aligned) {
        for (const auto& [key, block] : aligned.blocks()) paintBlock(key.corner(), block);
    });
}

void CpuEngine::fill(const Rect& region, const Soup& soup) {
    abandonPass();
    const Rect part = local(region);
    forEachBatch(part, soup.isEmpty() ? Access::Erase : Access::Write, [&](std::span<const CpuRegion> batch) {
        forEachInParallel(batch, settings_.threads,
                          [&](std::size_t i) { fillRegion(batch[i], part, soup, topology().anchor()); });
    });
}

void CpuEngine::addCells(const CpuRegion& region, const Rect& wanted, Pattern& pattern) const {
    const Rect part = (wanted & region.cells).moved(-region.cells.corner());
    for (Coord x = part.left & -64; x < part.right; x += 64) {
        const std::uint64_t columns = bitRange(part.left - x, part.right - x);
        Block block{};
        for (auto y = static_cast<int>(part.top); y < part.bottom; ++y)
            block[y] = region.row(y)[x >> 6] & columns;
        pattern.addBlock(topology().anchor() + region.cells.corner() + Point{x, 0}, block);
    }
}

Pattern CpuEngine::read(const Rect& area) {
    Pattern pattern;
    const Rect wanted = local(area);
    forEachRegion(wanted, Access::Read, [&](const CpuRegion& region) { addCells(region, wanted, pattern); });
    return pattern;
}

void CpuEngine::forEachTile(const std::function<void(const Rect&)>& visit) {
    forEachRegion(local(kEverywhere), Access::Read,
                  [&](const CpuRegion& region) { visit(region.cells.moved(topology().anchor())); });
}

void CpuEngine::forEachPiece(const PieceVisitor& visit) {
    Pattern piece;
    forEachRegion(local(kEverywhere), Access::Read, [&](const CpuRegion& region) {
        addCells(region, region.cells, piece);
        if (piece.bytes() >= Pattern::kBytesPerPiece) visit(std::exchange(piece, {}));
    });
    visit(piece);
}

Statistics CpuEngine::statistics() {
    RegionStatistics total;
    forEachBatch(local(kEverywhere), Access::Read, [&](std::span<const CpuRegion> batch) {
        std::vector<RegionStatistics> parts(batch.size());
        forEachInParallel(batch, settings_.threads,
                          [&](std::size_t i) { parts[i] = statisticsOf(batch[i]); });
        for (const RegionStatistics& part : parts)
            total = {total.population + part.population, total.bounds | part.bounds};
    });
    return Statistics::of(total.population, total.bounds.moved(topology().anchor()));
}

void CpuEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    std::ranges::fill(counts, 0);
    forEachBatch(grid.cells() & local(kEverywhere), Access::Read, [&](std::span<const CpuRegion> batch) {
        forEachInParallel(batch, settings_.threads,
                          [&](std::size_t i) { addToBins(batch[i], grid, counts); });
    });
}

}  // namespace vida
