#include "engine/cpu/cpu_engine.h"

#include "engine/cpu/vector_instructions.h"
#include "platform/parallel.h"

namespace vida {

std::unique_ptr<Engine> makeCpuEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return ruleAndGrid.topology.isBounded() ? makeCpuBoard(ruleAndGrid, settings)
                                            : makeCpuPlane(ruleAndGrid, settings);
}

std::string CpuEngine::device() const {
    const int threads = std::min(settings_.threads, availableThreads());
    return fmt::format("{} CPU thread{}, {}", threads, threads == 1 ? "" : "s", vectorInstructions().name);
}

void CpuEngine::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    const Pattern aligned = cells.moved(-topology().anchor());
    for (const auto& [key, block] : aligned.blocks()) {
        const Point corner = key.corner();
        const Rect target = Rect::at(corner, 64, 64) & local(kEverywhere);
        for (const CpuRegion& region : regionsIn(target, ink == Ink::Live ? Access::Write : Access::Erase)) {
            for (int y = 0; y < region.rows(); ++y) {
                const std::uint64_t bits = block[region.cells.top + y - corner.y];
                std::uint64_t& word = region.row(y)[(corner.x - region.cells.left) / 64];
                word = ink == Ink::Live ? word | bits : word & ~bits;
            }
        }
    }
}

void CpuEngine::fill(const Rect& region, const Soup& soup) {
    abandonPass();
    const Rect part = local(region);
    const auto all = regionsIn(part, soup.isEmpty() ? Access::Erase : Access::Write);
    forEachInParallel(all, settings_.threads,
                      [&](std::size_t i) { fillRegion(all[i], part, soup, topology().anchor()); });
}

Pattern CpuEngine::read(const Rect& area) {
    Pattern pattern;
    const Rect wanted = local(area);
    for (const CpuRegion& region : regionsIn(wanted, Access::Read)) {
        const Rect part = (wanted & region.cells).moved(-region.cells.corner());
        for (Coord x = part.left & -64; x < part.right; x += 64) {
            const std::uint64_t columns = bitRange(part.left - x, part.right - x);
            Block block{};
            for (auto y = static_cast<int>(part.top); y < part.bottom; ++y)
                block[y] = region.row(y)[x >> 6] & columns;
            pattern.addBlock(topology().anchor() + region.cells.corner() + Point{x, 0}, block);
        }
    }
    return pattern;
}

Statistics CpuEngine::statistics() {
    const auto all = regionsIn(local(kEverywhere), Access::Read);
    std::vector<RegionStatistics> parts(all.size());
    forEachInParallel(all, settings_.threads, [&](std::size_t i) { parts[i] = statisticsOf(all[i]); });
    RegionStatistics total;
    for (const RegionStatistics& part : parts)
        total = {total.population + part.population, total.bounds | part.bounds};
    return Statistics::of(total.population, total.bounds.moved(topology().anchor()));
}

void CpuEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    std::ranges::fill(counts, 0);
    const auto all = regionsIn(grid.cells() & local(kEverywhere), Access::Read);
    forEachInParallel(all, settings_.threads, [&](std::size_t i) { addToBins(all[i], grid, counts); });
}

}  // namespace vida
