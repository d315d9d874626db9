#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace vida {

/// After `period` generations the cells are the same, moved by `shift`.
struct Repeat {
    std::int64_t period = 1;
    Point shift;

    bool operator==(const Repeat&) const = default;
};

/// "c/4 diagonal", "2c/7 orthogonal" or "(2,1)c/6". Whatever the range, c is one cell a generation.
[[nodiscard]] std::string speedOf(const Repeat& repeat);

/// Moved by less than a lap, and carried across the edges of a plain torus.
[[nodiscard]] Pattern movedAround(const Pattern& pattern, Point by, const Topology& topology);

/// Whether a move takes every cell to one that points the same way. Only triangles may not.
[[nodiscard]] bool keepsOrientation(Point move, const RuleAndGrid& ruleAndGrid);

/// The least move that turns `earlier` into `later`, states and all, among those that leave the grid as it
/// is.
[[nodiscard]] std::optional<Point> shiftBetween(const Pattern& earlier, const Pattern& later,
                                                const RuleAndGrid& ruleAndGrid);

/// Finds when a pattern repeats, by Brent's method: it keeps one earlier generation, which it replaces at
/// doubling intervals. Population and size only suggest a repeat; the cells confirm it.
class RepeatFinder {
public:
    /// The most copies of the cells that it holds at once.
    static constexpr int kCopies = 2;

    /// With a `view`, only the cells in it count, and they must repeat in place.
    explicit RepeatFinder(std::optional<Rect> view = std::nullopt) : view_(view) {}

    /// Call it at every generation in turn. `statistics` are the engine's. After a repeat it may go on, to
    /// find the multiples of the period.
    [[nodiscard]] std::optional<Repeat> observe(Engine& engine, const Statistics& statistics);

    /// The bytes of cells read so far.
    [[nodiscard]] double effort() const { return effort_; }

private:
    /// False if the cells cannot be the kept ones, moved.
    [[nodiscard]] bool mayBeKept(const Statistics& statistics, const Topology& topology);

    std::optional<Rect> view_;
    Pattern kept_;
    BigInt keptPopulation_;
    Rect keptBounds_;
    /// Those that their bounds may have after any move, in order. Empty until they are needed.
    std::vector<Coord> widths_, heights_;
    std::int64_t age_ = 0;
    std::int64_t lifetime_ = 0;
    double effort_ = 0;
};

}  // namespace vida
