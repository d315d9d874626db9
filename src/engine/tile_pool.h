#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/topology.h"
#include "engine/access.h"

namespace vida {

/// Which tiles of the plane, or of a tube, exist and which are awake. The GPU and CPU engines keep the
/// cells, twice, under the slot numbers given out here. Positions are measured from the anchor.
///
/// A pass overwrites the cells of two passes ago, and reports where it found them different. If a tile
/// and the borders next to it were not different, the next pass would again write what is already there,
/// so the tile sleeps. That covers still lifes and every period that divides two passes. A tile that does
/// not exist is empty and asleep: it is made when woken, and freed when it falls asleep empty.
///
/// Tiles wake and sleep between rounds. A round is one or more passes of one depth.
class TilePool {
public:
    using Slot = std::uint32_t;
    static constexpr Slot kNoTile = 0;  ///< its cells are always empty

    /// Where in a tile some cells are. A side counts if they can reach it within a round.
    using Zones = std::uint8_t;
    static constexpr Zones kAnywhere = 1;
    static constexpr Zones kWest = 2;
    static constexpr Zones kEast = 4;
    static constexpr Zones kNorth = 8;
    static constexpr Zones kSouth = 16;
    static constexpr Zones kAllZones = kAnywhere | kWest | kEast | kNorth | kSouth;

    struct Report {
        Zones changed = 0;
        Zones live = 0;
    };

    /// The tile's own slot and its neighbours', row by row.
    using Neighbours = std::array<Slot, 9>;

    /// About what the pool itself needs for a tile.
    static constexpr std::size_t kBytesPerTile = 160;

    /// Tile sides are powers of two. `reserve` must make room for that many slots, with the new ones
    /// empty, or throw.
    TilePool(const Topology& topology, Extent tileSize, std::function<void(std::size_t)> reserve);

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] const Neighbours& neighbours(Slot slot) const { return tiles_[slot].neighbours; }
    [[nodiscard]] Slot find(Point cell) const;

    /// A tile's cells. The last tile across a tube may be smaller than the rest.
    [[nodiscard]] Rect cellsOf(Slot slot) const;

    /// Calls `visit(slot)` for each tile that may have cells, mostly the newest first.
    template <typename Visit>
    void forEachLiveTile(Visit visit) const {
        for (auto slot = static_cast<Slot>(tiles_.size() - 1); slot != kNoTile; --slot) {
            if (tiles_[slot].live[front_] != 0) visit(slot);
        }
    }

    /// The tiles that overlap `region`. Unless it is to Read they are woken, and to Write they are made.
    [[nodiscard]] std::vector<Slot> tilesFor(const Rect& region, Access access);

    /// The tiles to step. One in an even column is followed by the one to its east, if both are awake. Throws
    /// LimitReached, after which it may be called again.
    std::span<const Slot> beginRound(int depth);

    /// Takes a report for each tile of the round, ORed over its passes.
    void endRound(std::span<const Report> reports, int passes);

    /// Makes every tile step again, for a change of rule table.
    void wakeAll();

    /// Drops a round whose last pass did not finish, or did not report.
    void abandonRound();

private:
    struct Key {
        std::int64_t x = 0;
        std::int64_t y = 0;
        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::size_t operator()(Key key) const {
            return static_cast<std::uint64_t>(key.x) * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(key.y);
        }
    };
    struct Tile {
        Key key;
        Neighbours neighbours{};
        std::array<Zones, 2> live{};  ///< in each copy
        Zones changed = 0;            ///< where changes must wake tiles for the next round
        bool partial = false;
        bool atEdgeOfRange = false;
        std::uint64_t round = 0;  ///< the last in which it was awake
    };

    [[nodiscard]] Key keyOf(Point cell) const;
    [[nodiscard]] std::vector<Slot> existing(const Rect& region) const;
    [[nodiscard]] std::optional<Key> beside(Key key, int direction) const;
    Slot obtain(Key key);
    void release(Slot slot);
    void markChanged(Slot slot, Zones zones);
    void wake(Slot from, int direction);
    void listInPairs();

    Topology topology_;
    Extent tileSize_;
    Key across_;  ///< the tiles across a tube; 0 along an infinite axis
    std::function<void(std::size_t)> reserve_;

    std::vector<Tile> tiles_{Tile{}};
    std::unordered_map<Key, Slot, Hash> slots_;
    std::vector<Slot> free_;
    std::vector<Slot> changedTiles_;
    std::vector<Slot> awake_;
    std::vector<Slot> waking_;
    std::uint64_t round_ = 0;
    int depth_ = 0;
    int front_ = 0;  ///< the copy that holds the current generation

    /// The older copy did not lead to the newer, so the next comparison with it proves nothing.
    bool backCopyStale_ = false;
};

}  // namespace vida
