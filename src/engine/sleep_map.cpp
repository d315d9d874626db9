#include "engine/sleep_map.h"

namespace vida {

SleepMap::SleepMap(const Topology& board, Extent tileSize)
    : board_(board),
      tileSize_(tileSize),
      awake_(ceilDiv<std::int64_t>(board.x.size, tileSize.width),
             ceilDiv<std::int64_t>(board.y.size, tileSize.height)) {
    for (TileSet* set : {&live_.front(), &live_.back(), &changed_, &unproved_}) *set = awake_;
}

Rect SleepMap::tilesOver(const Rect& cells) const {
    const Rect onBoard = cells & Rect{0, 0, board_.x.size, board_.y.size};
    if (onBoard.empty()) return {};
    const int across = std::countr_zero<unsigned>(tileSize_.width);
    const int down = std::countr_zero<unsigned>(tileSize_.height);
    return {onBoard.left >> across, onBoard.top >> down, ((onBoard.right - 1) >> across) + 1,
            ((onBoard.bottom - 1) >> down) + 1};
}

Rect SleepMap::cellsOf(const Rect& tiles) const {
    return {tiles.left * tileSize_.width, tiles.top * tileSize_.height,
            std::min<Coord>(tiles.right * tileSize_.width, board_.x.size),
            std::min<Coord>(tiles.bottom * tileSize_.height, board_.y.size)};
}

void SleepMap::noteEdit(const Rect& cells, Access access) {
    const Rect tiles = tilesOver(cells);
    if (access == Access::Write) {
        live_[front_].add(tiles);
        unproved_.add(tiles);
    } else if (access == Access::Erase) {
        live().forEachRun(tiles, [&](std::int64_t y, std::int64_t first, std::int64_t end) {
            unproved_.add({first, y, end, y + 1});
        });
    }
}

void SleepMap::addTilesWithCells(TileSet& tiles) const {
    for (const TileSet& live : live_) tiles.add(live);
}

void SleepMap::wakeAll() {
    addTilesWithCells(unproved_);
}

const TileSet& SleepMap::beginRound(int depth) {
    if (depth != depth_) wakeAll();
    depth_ = depth;
    changed_.add(unproved_);
    awake_.clear();
    awake_.addAround(changed_);
    if (board_.isPlainTorus()) {
        wakeAcrossPlainEdges();
    } else if (!board_.hasDeadEdges()) {
        wakeAcrossOtherEdges();
    }
    changed_.clear();
    live_[1 - front_].remove(awake_);
    return awake_;
}

Point SleepMap::farRim() const {
    // The last tile may be so thin that changes pass right through it.
    return {std::max<std::int64_t>(board_.x.size / tileSize_.width - 1, 0),
            std::max<std::int64_t>(board_.y.size / tileSize_.height - 1, 0)};
}

void SleepMap::wakeAcrossPlainEdges() {
    const Rect all = allTiles();
    const Point rim = farRim();
    // A rim that is seen across an edge is as near as a neighbour.
    const auto around = [](Coord first, Coord end, Coord far, Coord size) {
        using Range = std::pair<Coord, Coord>;
        return std::array{Range{first - 1, end + 1}, first == 0 ? Range{far, size} : Range{},
                          end > far ? Range{0, 1} : Range{}};
    };
    const auto rimX = static_cast<std::int64_t>(rim.x);
    const auto rimY = static_cast<std::int64_t>(rim.y);
    changed_.forEachRun(all, [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        if (first > 0 && end <= rimX && y > 0 && y < rimY) return;
        const bool isWholeRow = first == 0 && end == all.right;
        if (isWholeRow && y > 0 && y < rimY) return;
        for (const auto& [top, bottom] : around(y, y + 1, rim.y, all.bottom)) {
            for (const auto& [left, right] : around(first, end, rim.x, all.right))
                awake_.add(Rect{left, top, right, bottom} & all);
        }
    });
}

/// Where edges are shifted or mirrored, a change near any of them wakes the tiles along them all.
void SleepMap::wakeAcrossOtherEdges() {
    const Rect all = allTiles();
    const Point rim = farRim();
    const Rect inner{1, 1, rim.x, rim.y};
    bool isNearEdge = false;
    changed_.forEachRun(all, [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        isNearEdge = isNearEdge || !inner.contains(Rect{first, y, end, y + 1});
    });
    if (!isNearEdge) return;
    awake_.add({0, 0, all.right, 1});
    awake_.add({0, 0, 1, all.bottom});
    awake_.add({0, rim.y, all.right, all.bottom});
    awake_.add({rim.x, 0, all.right, all.bottom});
}

void SleepMap::endRound(int passes) {
    if (passes == 1) {
        changed_.add(unproved_);
    } else {
        // Both copies were written, and the reports stand for both.
        live_[front_].remove(awake_);
        live_[front_].add(live_[1 - front_]);
    }
    unproved_.clear();
    front_ ^= passes % 2;
}

void SleepMap::abandonRound() {
    live_[1 - front_].add(awake_);
    unproved_.add(awake_);
}

}  // namespace vida
