#include "gpu/compute/sleeper_counts.h"

namespace vida {
namespace {

std::int64_t tilesIn(const TileSet& tiles, const Rect& area) {
    std::int64_t count = 0;
    tiles.forEachRun(area, [&](std::int64_t, std::int64_t first, std::int64_t end) { count += end - first; });
    return count;
}

bool holdsAll(const TileSet& tiles, const Rect& area) {
    return static_cast<double>(tilesIn(tiles, area)) == area.area();
}

TileSet without(TileSet tiles, const TileSet& removed) {
    tiles.remove(removed);
    return tiles;
}

}  // namespace

SleeperCounts::SleeperCounts(gl::Context& context, const BoardBanks& banks)
    : context_(context), banks_(banks), restless_(banks.noTiles()) {}

void SleeperCounts::noteRound(const TileSet& awake) {
    constexpr std::int64_t kFewTiles = 16;
    const std::int64_t awakeTiles = awake.count();
    const std::int64_t mostToKeep = awakeTiles == 0 ? 0 : 2 * awakeTiles + kFewTiles;
    const std::int64_t before = restless_.count();
    const bool hasCalmed = before > mostToKeep;
    if (hasCalmed) restless_.clear();
    restless_.add(awake);
    if (hasCalmed || restless_.count() > before) forget();
}

void SleeperCounts::noteEdit(const Rect& tiles) {
    if (holdsAll(restless_, tiles)) return;
    restless_.add(tiles);
    forget();
}

void SleeperCounts::forget() {
    current_ = {};
    other_ = {};
}

std::shared_ptr<const Count> SleeperCounts::count(const TileSet& occupied, const Rect& area,
                                                  const std::optional<BinGrid>& grid) {
    const TileSet calm = without(occupied, restless_);
    const TileSet fresh = without(occupied, calm);
    const std::int64_t freshTiles = tilesIn(fresh, area);
    const bool isWorthRemembering = tilesIn(calm, area) > freshTiles;
    if (!isWorthRemembering) return countAfresh(occupied, area, grid);

    Memory& memory = grid ? current_.forPicture : current_.forStatistics;
    const bool isRemembered = memory.count && memory.area == area && memory.count->grid() == grid;
    if (!isRemembered) memory = {area, countAfresh(calm, area, grid)};
    return freshTiles == 0 ? memory.count : countListed(fresh, area, grid, memory.count);
}

std::shared_ptr<const Count> SleeperCounts::countAfresh(const TileSet& tiles, const Rect& area,
                                                        const std::optional<BinGrid>& grid) const {
    if (!holdsAll(tiles, area)) return countListed(tiles, area, grid, nullptr);
    const auto all =
        std::make_shared<Count>(context_, banks_.regionsOf(banks_.cellsOf(area)), grid, banks_.tileHeight());
    all->finishFrom(0);
    return all;
}

std::shared_ptr<const Count> SleeperCounts::countListed(const TileSet& tiles, const Rect& area,
                                                        const std::optional<BinGrid>& grid,
                                                        std::shared_ptr<const Count> base) const {
    const auto some = std::make_shared<Count>(context_, banks_.regionsOf(kEverywhere), grid,
                                              banks_.tileHeight(), std::move(base));
    some->finishWith(TileList(banks_, tiles, area));
    return some;
}

}  // namespace vida
