#pragma once

#include <map>
#include <tuple>

#include "analysis/parts.h"
#include "analysis/repeat.h"
#include "core/limits.h"

namespace vida {

/// Follows the bounds of a pattern without the small spaceships that are leaving it. Under History and Super,
/// marks count only where there is nothing else, or where the cells are too many to tell from them.
class BodyFinder {
public:
    explicit BodyFinder(Limits limits) : limits_(std::move(limits)) {}

    /// It starts from where the body last was. It is empty only if the pattern is.
    ///
    /// Where the cells are too many to look at one by one, it trims a little of their mass from each side. A
    /// pattern that is nothing but spaceships is all body.
    [[nodiscard]] Rect find(Engine& engine);

private:
    using Shape = std::vector<std::tuple<Point, Coord, State>>;

    [[nodiscard]] Rect findNearLast(Engine& engine, const Rect& bounds);
    /// `bounds` are those of all the cells.
    [[nodiscard]] Rect findIn(Engine& engine, const Rect& region, const Rect& bounds, double mostCells);
    /// Nothing if all in the region are spaceships.
    [[nodiscard]] Rect withoutShips(Engine& engine, const Rect& region);
    /// Its move in one period, if it is a small spaceship.
    [[nodiscard]] std::optional<Point> headingOf(const Runs& cells, const Engine& engine);
    /// The same, found by running it alone on the plane.
    [[nodiscard]] std::optional<Point> tryOut(const Pattern& cells, const Rule& rule, bool oddGeneration);

    Limits limits_;
    Rect body_;  ///< empty if there were only spaceships
    bool hasLooked_ = false;
    std::unique_ptr<Engine> testBed_;
    /// From the parity of the generation, and runs that begin at the origin or, to keep their orientation,
    /// beside it.
    std::map<std::pair<bool, Shape>, std::optional<Point>> headings_;
};

}  // namespace vida
