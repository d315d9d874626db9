#pragma once

#include "core/limits.h"
#include "search/fleet.h"

namespace vida {

/// Runs small patterns on the plane, under a Life-like rule, until all is ash and escaping ships. It gives up
/// on any that needs more room than a SoupBoard has. What it does depends only on the pattern.
class SoupSettler {
public:
    SoupSettler(const Rule& rule, Limits limits);

    /// At generation 0.
    void start(const Pattern& cells);

    /// Whether it was proved to have settled by that generation. If not, it has stopped at the last multiple
    /// of TilePass::kGenerations, unless it has overflowed.
    [[nodiscard]] bool runUntil(std::int64_t lastGeneration);

    [[nodiscard]] bool hasOverflowed() const { return board_.hasOverflowed(); }
    [[nodiscard]] std::int64_t generation() const { return time_ * TilePass::kGenerations; }
    [[nodiscard]] Pattern cells() const;

    // These are for a pattern that has settled.

    /// The last generation, of those that it has seen, whose population is not that of the ash and the ships.
    [[nodiscard]] std::int64_t lastUnrest() const;

    /// Takes the shape of a group of objects, and a multiple of its period. False stops the visits.
    using PartVisitor = std::function<bool(const SmallPattern&, std::int64_t period)>;

    /// Takes the cells apart into groups that never come near each other, and leaves nothing. False if it was
    /// stopped, or if a group is too wide for a SmallPattern.
    [[nodiscard]] bool dismantle(const PartVisitor& visit);

private:
    /// An earlier generation, which is replaced at growing intervals as in Brent's method.
    struct Snapshot {
        std::int64_t time = 0;
        int population = 0;
        std::vector<std::pair<SoupBoard::Tile, TileGrid::TileCells>> tiles;
        std::vector<Flight> flights;
    };

    void takeSnapshot();
    [[nodiscard]] bool matchesSnapshot() const;

    CpuRule rule_;
    Limits limits_;
    SoupBoard board_;
    Fleet fleet_;
    TileGrid envelope_;
    Snapshot snapshot_;
    std::int64_t time_ = 0;         ///< in passes
    std::int64_t period_ = 1;       ///< of the board, likewise
    std::vector<int> populations_;  ///< after each pass, with the ships
    SmallPattern shape_;
    SmallPattern mask_;
};

}  // namespace vida
