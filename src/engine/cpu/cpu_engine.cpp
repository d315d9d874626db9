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
    return fmt::format("{} CPU thread{}, {}", threads, threads == 1 ? "" : "s", vectorInstructions());
}

void CpuEngine::inParallel(const std::vector<CpuRegion>& regions,
                           const std::function<void(std::size_t)>& work) const {
    constexpr std::size_t kWordsWorthSharing = 512;  // in a row
    const bool large = !regions.empty() && regions.size() * regions[0].wordsPerRow >= kWordsWorthSharing;
    parallelFor(regions.size(), large ? settings_.threads : 1, work);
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
    inParallel(all, [&](std::size_t i) { fillRegion(all[i], part, soup, topology().anchor()); });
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
    inParallel(all, [&](std::size_t i) { parts[i] = statisticsOf(all[i]); });
    RegionStatistics total;
    for (const RegionStatistics& part : parts)
        total = {total.population + part.population, total.bounds | part.bounds};
    return Statistics::of(total.population, total.bounds.moved(topology().anchor()));
}

void CpuEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    std::ranges::fill(counts, 0);
    const auto all = regionsIn(grid.cells() & local(kEverywhere), Access::Read);
    inParallel(all, [&](std::size_t i) { addToBins(all[i], grid, counts); });
}

std::uint64_t CpuEngine::cellsSeenFrom(Point start, int count) const {
    std::uint64_t cells = 0;
    for (int done = 0; done < count;) {
        const Point at{start.x + done, start.y};
        const auto source = topology().cellSeenAt(at);
        // A run goes on to the next edge or the end of a word, at either end of the mapping.
        Coord run = count - done;
        if (topology().x.size != 0)
            run = std::min(run, topology().x.size - floorMod(at.x, topology().x.size));
        if (source && topology().x.size != 0) run = std::min(run, topology().x.size - source->x);
        if (source)
            run = topology().hasMirroredEdges() && source != at ? 1 : std::min(run, 64 - (source->x & 63));
        if (source) cells |= (wordFrom(*source) & bitRange(0, run)) << done;
        done += static_cast<int>(run);
    }
    return cells;
}

}  // namespace vida
