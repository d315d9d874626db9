#include "search/ship_finder.h"

#include <algorithm>

namespace vida {
namespace {

Course::Axis axisOf(const Ship& ship, Coord Point::*axis) {
    Course::Axis course{.speed =
                            static_cast<double>(ship.shift.*axis) / static_cast<double>(ship.phases.size())};
    double travelled = 0;
    for (const Ship::Phase& phase : ship.phases) {
        const Rect bounds = boundsOf(phase.shape).moved(phase.corner);
        const Point end{bounds.right, bounds.bottom};
        course.low = std::min(course.low, static_cast<double>(phase.corner.*axis) - travelled);
        course.high = std::max(course.high, static_cast<double>(end.*axis) - travelled);
        travelled += course.speed;
    }
    return course;
}

/// Nothing if the board is empty, or its cells are not one small cluster.
std::optional<Ship::Phase> phaseOn(const SoupBoard& board) {
    const auto hasCells = [&](SoupBoard::Tile tile) { return board.populationOf(tile) != 0; };
    const auto tile = std::ranges::find_if(board.occupied(), hasCells);
    if (tile == board.occupied().end()) return std::nullopt;
    const Point cell = board.cells().anyCellOf(*tile).value_or(Point{});
    const auto box = board.cells().clusterAround(cell, ShipFinder::kGap, ShipFinder::kLongestSide);
    if (!box) return std::nullopt;
    Ship::Phase phase{.corner = box->corner() - SoupBoard::kMiddle, .population = board.population()};
    board.cells().read(*box, phase.shape);
    if (populationOf(phase.shape) != phase.population) return std::nullopt;
    return phase;
}

}  // namespace

const std::shared_ptr<const Ship>& ShipFinder::shipOf(const SmallPattern& shape) {
    constexpr std::size_t kMostRemembered = 1 << 14;
    if (const auto known = ships_.find(shape); known != ships_.end()) return known->second;
    if (ships_.size() == kMostRemembered) ships_.clear();
    return ships_.emplace(shape, fly(shape)).first->second;
}

std::shared_ptr<const Ship> ShipFinder::fly(const SmallPattern& shape) {
    constexpr int kMostPasses = 24;
    const int population = populationOf(shape);

    // Most shapes are not ships, so the first flight looks only when the population has come back.
    board_.clear();
    board_.toggle(SoupBoard::kMiddle, shape);
    Ship ship{.phases = {{shape, {}, population}}};
    int period = 1;
    for (;; ++period) {
        board_.step();
        if (board_.isAsleep() || period > kMostPasses) return nullptr;
        const auto phase = board_.population() == population ? phaseOn(board_) : std::nullopt;
        if (!phase || phase->shape != shape) continue;
        ship.shift = phase->corner;
        break;
    }
    if (ship.shift == Point{}) return nullptr;

    while (std::ssize(ship.phases) < period) {
        board_.step();
        auto phase = phaseOn(board_);
        if (!phase) return nullptr;
        phase->corner = phase->corner - ship.shift;
        ship.phases.push_back(std::move(*phase));
    }
    ship.course = {axisOf(ship, &Point::x), axisOf(ship, &Point::y)};
    return std::make_shared<const Ship>(std::move(ship));
}

}  // namespace vida
