#pragma once

#include "search/ship_finder.h"

namespace vida {

/// A ship that has been lifted off a board. Times are in passes.
struct Flight {
    std::shared_ptr<const Ship> ship;
    Point origin;
    std::int64_t start = 0;
    Course course;

    /// The time may be before the start.
    [[nodiscard]] const Ship::Phase& phaseAt(std::int64_t time) const;
    [[nodiscard]] Point cornerAt(std::int64_t time) const;

    bool operator==(const Flight&) const = default;
};

/// The ships that are escaping from a board. They cost nothing to step, and leave it free to fall asleep.
///
/// It loses no exactness. A ship stays off the board only while its whole course keeps clear of the others'
/// and of every occupied tile. When a tile on that course gains cells, the ship is put back, which is at
/// least a pass before they could meet.
class Fleet {
public:
    /// As for a SoupBoard.
    explicit Fleet(const CpuRule& rule) : finder_(rule) {}

    void clear();

    /// Call it after every pass.
    void update(SoupBoard& board, std::int64_t time);

    [[nodiscard]] const std::vector<Flight>& flights() const { return flights_; }
    [[nodiscard]] int populationAt(std::int64_t time) const;

private:
    /// What is worth a look.
    struct Search {
        int mostCellsInTile;
        int longestSide;
    };

    void liftShips(SoupBoard& board, std::int64_t time, const Search& search);
    [[nodiscard]] bool liftOneFrom(SoupBoard& board, SoupBoard::Tile tile, std::int64_t time,
                                   const Search& search);
    void landThoseInDanger(SoupBoard& board, std::int64_t time);

    ShipFinder finder_;
    std::vector<Flight> flights_;
    std::size_t tilesChecked_ = 0;  ///< of the board's occupied ones, against all the flights
    SmallPattern shape_;
};

}  // namespace vida
