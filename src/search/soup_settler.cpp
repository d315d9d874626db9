#include "search/soup_settler.h"

#include <algorithm>

namespace vida {
namespace {

/// Takes the empty borders off a shape that has cells.
void trimBorders(SmallPattern& shape) {
    std::uint64_t columns = 0;
    for (const std::uint64_t row : shape) columns |= row;
    for (std::uint64_t& row : shape) row >>= std::countr_zero(columns);
    while (shape.back() == 0) shape.pop_back();
    shape.erase(shape.begin(), std::ranges::find_if(shape, [](std::uint64_t row) { return row != 0; }));
}

/// Cells that are further apart have no neighbour in common.
constexpr int kContact = 2;

/// Makes `part` the cells of `whole` that are linked to `seed` by a chain of contacts.
void floodFill(const SmallPattern& whole, Point seed, SmallPattern& part) {
    part.assign(whole.size(), 0);
    part[static_cast<std::size_t>(seed.y)] = std::uint64_t{1} << static_cast<int>(seed.x);
    for (bool hasSpread = true; hasSpread && part != whole;) {
        hasSpread = false;
        for (std::ptrdiff_t y = 0; y < std::ssize(part); ++y) {
            std::uint64_t near = 0;
            const std::ptrdiff_t end = std::min(y + kContact + 1, std::ssize(part));
            for (std::ptrdiff_t other = std::max<std::ptrdiff_t>(y - kContact, 0); other < end; ++other)
                near |= part[other];
            for (int i = 0; i < kContact; ++i) near |= near << 1 | near >> 1;
            hasSpread |= (whole[y] & near) != part[y];
            part[y] = whole[y] & near;
        }
    }
}

}  // namespace

SoupSettler::SoupSettler(const Rule& rule, Limits limits)
    : rule_(CompiledRule(rule), tilePassLayout()), limits_(std::move(limits)), board_(rule_), fleet_(rule_) {}

void SoupSettler::start(const Pattern& cells) {
    board_.clear();
    fleet_.clear();
    for (const auto& [key, block] : cells.blocks()) {
        const auto hasCells = [](std::uint64_t row) { return row != 0; };
        const auto* first = std::ranges::find_if(block, hasCells);
        shape_.assign(first, std::find_if(block.rbegin(), block.rend(), hasCells).base());
        board_.toggle(SoupBoard::kMiddle + key.corner() + Point{0, first - block.begin()}, shape_);
    }
    time_ = 0;
    populations_.assign(1, board_.population());
    takeSnapshot();
}

bool SoupSettler::runUntil(std::int64_t lastGeneration) {
    constexpr std::int64_t kPassesPerPoll = 256;
    constexpr std::int64_t kLeastPassesPerSnapshot = 16;
    constexpr std::int64_t kSnapshotsPerLifetime = 4;

    while (generation() + TilePass::kGenerations <= lastGeneration && !hasOverflowed()) {
        if (time_ % kPassesPerPoll == 0) limits_.poll();
        board_.step();
        ++time_;
        if (!hasOverflowed()) fleet_.update(board_, time_);
        if (hasOverflowed()) break;
        populations_.push_back(board_.population() + fleet_.populationAt(time_));

        const std::int64_t age = time_ - snapshot_.time;
        period_ = board_.isAsleep() ? 1 : age;
        if (board_.isAsleep() || matchesSnapshot()) return true;
        if (age >= std::max(kLeastPassesPerSnapshot, time_ / kSnapshotsPerLifetime)) takeSnapshot();
    }
    return false;
}

void SoupSettler::takeSnapshot() {
    snapshot_.time = time_;
    snapshot_.population = board_.population();
    snapshot_.flights = fleet_.flights();
    snapshot_.tiles.clear();
    // Those that have changed come first, since they will soonest show a difference.
    for (const auto tiles : {board_.changed(), board_.occupied()}) {
        for (const SoupBoard::Tile tile : tiles) {
            if (board_.populationOf(tile) != 0)
                snapshot_.tiles.emplace_back(tile, board_.cells().cellsOf(tile));
        }
    }
}

/// Ships that have been in flight since the snapshot have been checked against every phase of the board.
bool SoupSettler::matchesSnapshot() const {
    const auto isUnchanged = [&](const auto& kept) {
        return board_.cells().cellsOf(kept.first) == kept.second;
    };
    return board_.population() == snapshot_.population && std::ranges::all_of(snapshot_.tiles, isUnchanged) &&
           fleet_.flights() == snapshot_.flights;
}

Pattern SoupSettler::cells() const {
    Pattern cells;
    const auto add = [&](Point corner, const SmallPattern& shape) {
        for (std::size_t y = 0; y < shape.size(); ++y)
            cells.addWord(corner - SoupBoard::kMiddle + Point{0, y}, shape[y]);
    };
    SmallPattern shape;
    for (const SoupBoard::Tile tile : board_.occupied()) {
        board_.cells().read(TileGrid::rectOf(tile), shape);
        add(TileGrid::rectOf(tile).corner(), shape);
    }
    for (const Flight& flight : fleet_.flights()) add(flight.cornerAt(time_), flight.phaseAt(time_).shape);
    return cells;
}

std::int64_t SoupSettler::lastUnrest() const {
    const auto besideShips = [&](std::int64_t time) {
        return populations_[time] - fleet_.populationAt(time);
    };
    std::int64_t time = time_ - period_;
    while (time > 0 && besideShips(time) == besideShips(time + period_)) --time;
    return time * TilePass::kGenerations;
}

bool SoupSettler::dismantle(const PartVisitor& visit) {
    constexpr int kLongestSide = 64 - 2 * kContact;

    bool isGoingOn = std::ranges::all_of(fleet_.flights(), [&](const Flight& flight) {
        return visit(flight.ship->phases[0].shape, std::ssize(flight.ship->phases) * TilePass::kGenerations);
    });
    const std::vector<SoupBoard::Tile> traced = board_.trace(period_, envelope_);
    TileGrid& ash = board_.cellsToErase();
    for (const SoupBoard::Tile tile : board_.occupied()) {
        for (auto cell = ash.anyCellOf(tile); cell && isGoingOn; cell = ash.anyCellOf(tile)) {
            const auto box = envelope_.clusterAround(*cell, kContact, kLongestSide);
            isGoingOn = box.has_value();
            if (!box) break;
            envelope_.read(*box, shape_);
            floodFill(shape_, *cell - box->corner(), mask_);
            ash.read(*box, shape_);
            std::ranges::transform(shape_, mask_, shape_.begin(), std::bit_and());
            ash.toggle(box->corner(), shape_);
            trimBorders(shape_);
            isGoingOn = visit(shape_, period_ * TilePass::kGenerations);
        }
    }
    for (const SoupBoard::Tile tile : traced) envelope_.clear(tile);
    board_.clear();
    fleet_.clear();
    return isGoingOn;
}

}  // namespace vida
