#include "engine/tile_pool.h"

#include <bit>

#include "engine/engine.h"

namespace vida {
namespace {

using Slot = TilePool::Slot;
using Zones = TilePool::Zones;

// Directions index Neighbours.
constexpr int kOwn = 4;
constexpr int kDirectionCount = 9;

constexpr int stepAcross(int direction) {
    return direction % 3 - 1;
}

constexpr int stepDown(int direction) {
    return direction / 3 - 1;
}

constexpr int opposite(int direction) {
    return 2 * kOwn - direction;
}

/// The zones in which a change must lie to reach the tile in `direction`: both sides, for a corner.
constexpr unsigned zonesFacing(int direction) {
    unsigned zones = 0;
    if (stepAcross(direction) < 0) zones |= TilePool::kWest;
    if (stepAcross(direction) > 0) zones |= TilePool::kEast;
    if (stepDown(direction) < 0) zones |= TilePool::kNorth;
    if (stepDown(direction) > 0) zones |= TilePool::kSouth;
    return zones;
}

/// For each set of zones, a bit for each direction that it reaches.
constexpr auto kDirections = [] {
    std::array<unsigned, TilePool::kAllZones + 1> directions{};
    for (unsigned zones = 1; zones < directions.size(); ++zones) {
        for (int direction = 0; direction < kDirectionCount; ++direction) {
            const unsigned needed = zonesFacing(direction);
            if ((zones & needed) == needed) directions[zones] |= 1U << direction;
        }
    }
    return directions;
}();

}  // namespace

TilePool::TilePool(const Topology& topology, Extent tileSize, std::function<void(std::size_t)> reserve)
    : topology_(topology),
      tileSize_(tileSize),
      across_{ceilDiv<std::int64_t>(topology.x.size, tileSize.width),
              ceilDiv<std::int64_t>(topology.y.size, tileSize.height)},
      reserve_(std::move(reserve)) {}

TilePool::Key TilePool::keyOf(Point cell) const {
    return {static_cast<std::int64_t>(cell.x >> std::countr_zero<unsigned>(tileSize_.width)),
            static_cast<std::int64_t>(cell.y >> std::countr_zero<unsigned>(tileSize_.height))};
}

Slot TilePool::find(Point cell) const {
    const auto found = slots_.find(keyOf(cell));
    return found != slots_.end() ? found->second : kNoTile;
}

Rect TilePool::cellsOf(Slot slot) const {
    const Key key = tiles_[slot].key;
    Rect cells = Rect::at({Coord{key.x} * tileSize_.width, Coord{key.y} * tileSize_.height}, tileSize_.width,
                          tileSize_.height);
    if (key.x + 1 == across_.x && across_.x != 0) cells.right = topology_.x.size;
    if (key.y + 1 == across_.y && across_.y != 0) cells.bottom = topology_.y.size;
    return cells;
}

std::vector<Slot> TilePool::existing(const Rect& region) const {
    std::vector<Slot> found;
    if (region.empty()) return found;
    const Rect reach = region.grown(std::max(tileSize_.width, tileSize_.height));
    if (reach.area() > 4.0 * static_cast<double>(size() * tileSize_.area())) {
        for (Slot slot = 1; slot < tiles_.size(); ++slot) {
            if (tiles_[slot].neighbours[kOwn] == slot && cellsOf(slot).overlaps(region))
                found.push_back(slot);
        }
        return found;
    }
    for (Coord y = region.top & -tileSize_.height; y < region.bottom; y += tileSize_.height) {
        for (Coord x = region.left & -tileSize_.width; x < region.right; x += tileSize_.width) {
            if (const Slot slot = find({x, y}); slot != kNoTile) found.push_back(slot);
        }
    }
    return found;
}

std::vector<Slot> TilePool::tilesFor(const Rect& region, Access access) {
    if (access == Access::Read) return existing(region);
    std::vector<Slot> slots;
    if (access == Access::Write && !region.empty()) {
        // Asking for room first makes a hopeless fill fail at once.
        const double needed = std::max(region.area() / static_cast<double>(tileSize_.area()),
                                       static_cast<double>(std::max(region.width() / tileSize_.width,
                                                                    region.height() / tileSize_.height)));
        reserve_(static_cast<std::size_t>(std::min(needed, 0x1p50)));
        for (Coord y = region.top & -tileSize_.height; y < region.bottom; y += tileSize_.height) {
            for (Coord x = region.left & -tileSize_.width; x < region.right; x += tileSize_.width) {
                slots.push_back(obtain(keyOf({x, y})));
                markChanged(slots.back(), kAllZones);
            }
        }
    } else {
        slots = existing(region);
    }
    for (const Slot slot : slots) {
        // An eraser changes only where cells are. If it woke more, each use would add a ring of empty tiles.
        std::array<Zones, 2>& live = tiles_[slot].live;
        if (access == Access::Write) live[front_] = kAllZones;
        markChanged(slot, live[0] | live[1]);
    }
    backCopyStale_ = true;
    return slots;
}

std::optional<TilePool::Key> TilePool::beside(Key key, int direction) const {
    key = {key.x + stepAcross(direction), key.y + stepDown(direction)};
    for (const auto& [position, count] : {std::pair{&key.x, across_.x}, {&key.y, across_.y}}) {
        if (count == 0 || (*position >= 0 && *position < count)) continue;
        if (topology_.hasDeadEdges()) return std::nullopt;
        *position = (*position + count) % count;
    }
    return key;
}

Slot TilePool::obtain(Key key) {
    if (const auto found = slots_.find(key); found != slots_.end()) return found->second;
    if (free_.empty()) {
        reserve_(tiles_.size() + 1);
        free_.push_back(static_cast<Slot>(tiles_.size()));
        tiles_.emplace_back();
    }
    const Slot slot = free_.back();
    free_.pop_back();
    slots_[key] = slot;
    Tile& tile = tiles_[slot];
    tile = {.key = key};
    const Rect cells = cellsOf(slot);
    tile.partial = cells.width() < tileSize_.width || cells.height() < tileSize_.height;
    tile.atEdgeOfRange = !kEverywhere.contains(cells.moved(topology_.anchor()));
    for (int direction = 0; direction < kDirectionCount; ++direction) {
        const auto other = beside(key, direction);
        const auto found = other ? slots_.find(*other) : slots_.end();
        if (found == slots_.end()) continue;
        tile.neighbours[direction] = found->second;
        tiles_[found->second].neighbours[opposite(direction)] = slot;
    }
    return slot;
}

void TilePool::release(Slot slot) {
    const Neighbours neighbours = tiles_[slot].neighbours;
    for (int direction = 0; direction < kDirectionCount; ++direction)
        tiles_[neighbours[direction]].neighbours[opposite(direction)] = kNoTile;
    slots_.erase(tiles_[slot].key);
    free_.push_back(slot);
}

void TilePool::markChanged(Slot slot, Zones zones) {
    if (zones == 0) return;
    Tile& tile = tiles_[slot];
    if (tile.changed == 0) changedTiles_.push_back(slot);
    tile.changed |= tile.partial ? kAllZones : zones;
}

void TilePool::wakeAll() {
    for (const auto& [key, slot] : slots_)
        markChanged(slot, kAnywhere | tiles_[slot].live[0] | tiles_[slot].live[1]);
    backCopyStale_ = true;
}

void TilePool::wake(Slot from, int direction) {
    Slot slot = tiles_[from].neighbours[direction];
    if (slot == kNoTile) {
        const auto key = beside(tiles_[from].key, direction);
        if (!key) return;
        slot = obtain(*key);
    }
    if (tiles_[slot].round == round_) return;
    tiles_[slot].round = round_;
    if (tiles_[slot].atEdgeOfRange) failAtEdgeOfRange();
    waking_.push_back(slot);
    if (tiles_[slot].partial) {  // it may be so thin that changes pass right through it
        wake(slot, across_.x != 0 ? kOwn - 1 : kOwn - 3);
        wake(slot, across_.x != 0 ? kOwn + 1 : kOwn + 3);
    }
}

std::span<const Slot> TilePool::beginRound(int depth) {
    if (depth != depth_) wakeAll();
    depth_ = depth;
    ++round_;
    waking_.clear();
    for (const Slot slot : changedTiles_) {
        for (unsigned rest = kDirections[tiles_[slot].changed]; rest != 0; rest &= rest - 1) {
            wake(slot, std::countr_zero(rest));
        }
    }
    for (const Slot slot : awake_) {
        const Tile& tile = tiles_[slot];
        if (tile.round != round_ && (tile.live[0] | tile.live[1]) == 0) release(slot);
    }
    listInPairs();
    return awake_;
}

void TilePool::listInPairs() {
    awake_.clear();
    for (const Slot slot : waking_) {
        const Tile& tile = tiles_[slot];
        const bool isWest = tile.key.x % 2 == 0;
        const Slot partner = tile.neighbours[isWest ? kOwn + 1 : kOwn - 1];
        const bool isAcrossEdge = isWest && tile.key.x + 1 == across_.x;
        const bool isPaired = !isAcrossEdge && tiles_[partner].round == round_;
        if (isPaired && !isWest) continue;
        awake_.push_back(slot);
        if (isPaired) awake_.push_back(partner);
    }
}

void TilePool::endRound(std::span<const Report> reports, int passes) {
    for (const Slot slot : changedTiles_) tiles_[slot].changed = 0;
    changedTiles_.clear();
    front_ ^= passes % 2;
    for (std::size_t i = 0; i < awake_.size(); ++i) {
        std::array<Zones, 2>& live = tiles_[awake_[i]].live;
        markChanged(awake_[i],
                    reports[i].changed | (backCopyStale_ ? reports[i].live | live[0] | live[1] : 0));
        live[front_] = reports[i].live;
        if (passes > 1) live[1 - front_] = reports[i].live;
    }
    backCopyStale_ = false;
}

void TilePool::abandonRound() {
    for (const Slot slot : awake_) {
        tiles_[slot].live[1 - front_] |= kAnywhere;
        markChanged(slot, kAnywhere);
    }
    backCopyStale_ = true;
}

}  // namespace vida
