#pragma once

#include <memory>
#include <unordered_map>

#include "search/soup_board.h"

namespace vida {

/// A box that moves at a steady speed. Times are in passes.
struct Course {
    struct Axis {
        double low = 0;  ///< at time 0
        double high = 0;
        double speed = 0;

        bool operator==(const Axis&) const = default;
    };

    Axis x;
    Axis y;

    bool operator==(const Course&) const = default;
};

/// A spaceship, or several in convoy, as it is after each pass. It starts at the origin.
struct Ship {
    struct Phase {
        SmallPattern shape;
        Point corner;
        int population;
    };

    std::vector<Phase> phases;  ///< one period
    Point shift;                ///< in that period
    Course course;              ///< it holds every phase
};

/// Tells which shapes are spaceships, by running them alone. It remembers some thousands of answers.
class ShipFinder {
public:
    /// Cells that are no further apart than this go together. That is a little more than ships must keep.
    static constexpr int kGap = 2 * TileGrid::kMargin + 2;
    static constexpr int kLongestSide = 64 - 2 * kGap;

    /// As for a SoupBoard.
    explicit ShipFinder(const CpuRule& rule) : board_(rule) {}

    /// Null unless the shape soon repeats in another place.
    [[nodiscard]] const std::shared_ptr<const Ship>& shipOf(const SmallPattern& shape);

private:
    [[nodiscard]] std::shared_ptr<const Ship> fly(const SmallPattern& shape);

    SoupBoard board_;
    std::unordered_map<SmallPattern, std::shared_ptr<const Ship>, SmallPatternHash> ships_;
};

}  // namespace vida
