#include "search/fleet.h"

#include <algorithm>
#include <limits>

namespace vida {
namespace {

/// With this many cells between two things, no cell feels both within a pass. Half a cell is for rounding.
constexpr double kSafeGap = 2 * TilePass::kGenerations - 0.5;

/// Whether two boxes come too near at any time from `time` on.
bool mayCollide(const Course& first, const Course& second, std::int64_t time) {
    auto from = static_cast<double>(time);
    double until = std::numeric_limits<double>::infinity();
    for (const auto axis : {&Course::x, &Course::y}) {
        const Course::Axis& one = first.*axis;
        const Course::Axis& other = second.*axis;
        // They are near while `one` has gained between `least` and `most` on the other.
        const double least = other.low - one.high - kSafeGap;
        const double most = other.high - one.low + kSafeGap;
        const double speed = one.speed - other.speed;
        if (speed == 0) {
            if (least > 0 || most < 0) return false;
            continue;
        }
        from = std::max(from, (speed > 0 ? least : most) / speed);
        until = std::min(until, (speed > 0 ? most : least) / speed);
    }
    return from <= until;
}

Course courseOf(TileGrid::Tile tile) {
    const Rect cells = TileGrid::rectOf(tile);
    const auto axisFrom = [](Coord low) {
        const auto first = static_cast<int>(low);
        return Course::Axis{static_cast<double>(first), static_cast<double>(first + TileGrid::kTileSide)};
    };
    return {axisFrom(cells.left), axisFrom(cells.top)};
}

Course::Axis startingAt(const Course::Axis& axis, Coord place, std::int64_t time) {
    const double atTimeZero = static_cast<int>(place) - axis.speed * static_cast<double>(time);
    return {axis.low + atTimeZero, axis.high + atTimeZero, axis.speed};
}

}  // namespace

const Ship::Phase& Flight::phaseAt(std::int64_t time) const {
    const std::int64_t period = std::ssize(ship->phases);
    if (period == 1) return ship->phases[0];
    return ship->phases[static_cast<std::size_t>(floorMod(time - start, period))];
}

Point Flight::cornerAt(std::int64_t time) const {
    const Coord laps = floorDiv(time - start, std::ssize(ship->phases));
    return origin + Point{laps * ship->shift.x, laps * ship->shift.y} + phaseAt(time).corner;
}

void Fleet::clear() {
    flights_.clear();
    tilesChecked_ = 0;
}

int Fleet::populationAt(std::int64_t time) const {
    int population = 0;
    for (const Flight& flight : flights_) population += flight.phaseAt(time).population;
    return population;
}

void Fleet::update(SoupBoard& board, std::int64_t time) {
    // Small shapes are few, and soon all known. A large one is nearly always new, and has to be run.
    constexpr std::int64_t kPassesPerGlance = 8;
    constexpr Search kGlance{.mostCellsInTile = 13, .longestSide = 7};
    constexpr std::int64_t kPassesPerScrutiny = 128;
    constexpr Search kScrutiny{.mostCellsInTile = 64, .longestSide = ShipFinder::kLongestSide};

    if (time % kPassesPerGlance == 0)
        liftShips(board, time, time % kPassesPerScrutiny == 0 ? kScrutiny : kGlance);
    if (!flights_.empty()) landThoseInDanger(board, time);
}

/// All are lifted before any is checked, since one that follows another would bar its way.
void Fleet::liftShips(SoupBoard& board, std::int64_t time, const Search& search) {
    const std::size_t before = flights_.size();
    for (const SoupBoard::Tile tile : board.changed()) {
        while (liftOneFrom(board, tile, time, search)) continue;
    }
    if (flights_.size() == before) return;
    board.forgetEmptyTiles();
    tilesChecked_ = 0;
}

bool Fleet::liftOneFrom(SoupBoard& board, SoupBoard::Tile tile, std::int64_t time, const Search& search) {
    const int population = board.populationOf(tile);
    if (population == 0 || population > search.mostCellsInTile) return false;
    const Point cell = board.cells().anyCellOf(tile).value_or(Point{});
    const auto box = board.cells().clusterAround(cell, ShipFinder::kGap, search.longestSide);
    if (!box) return false;
    board.cells().read(*box, shape_);
    const auto& ship = finder_.shipOf(shape_);
    if (!ship) return false;

    const Course course{startingAt(ship->course.x, box->left, time),
                        startingAt(ship->course.y, box->top, time)};
    const auto isInTheWay = [&](const Flight& other) { return mayCollide(course, other.course, time); };
    if (std::ranges::any_of(flights_, isInTheWay)) return false;
    flights_.push_back({ship, box->corner(), time, course});
    board.toggle(box->corner(), shape_);
    return true;
}

/// One that lands occupies tiles, and so may bring down others.
void Fleet::landThoseInDanger(SoupBoard& board, std::int64_t time) {
    for (; tilesChecked_ < board.occupied().size(); ++tilesChecked_) {
        const Course tile = courseOf(board.occupied()[tilesChecked_]);
        for (auto flight = flights_.begin(); flight != flights_.end();) {
            if (!mayCollide(flight->course, tile, time)) {
                ++flight;
                continue;
            }
            board.toggle(flight->cornerAt(time), flight->phaseAt(time).shape);
            flight = flights_.erase(flight);
        }
    }
}

}  // namespace vida
