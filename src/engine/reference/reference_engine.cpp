#include "engine/reference/reference_engine.h"

#include <set>
#include <unordered_map>
#include <vector>

#include "engine/reference/range_step.h"

namespace vida {
namespace {

using Kind = Topology::Kind;

/// Where a cell of a Neighbourhood lies.
constexpr Point offsetOf(std::size_t cell) {
    return {1 - static_cast<int>(cell % 3), 1 - static_cast<int>(cell / 3)};
}

/// The cell that stands in for (u, v), on a grid whose corner is (0, 0). It may be one step off the grid, or
/// up to a side off a plain torus.
std::optional<Point> acrossEdges(const Topology& topology, Coord u, Coord v) {
    const Coord w = topology.x.size;
    const Coord h = topology.y.size;
    const int side = w == 0 ? 0 : u < 0 ? -1 : u >= w ? 1 : 0;
    const int end = h == 0 ? 0 : v < 0 ? -1 : v >= h ? 1 : 0;
    if (side == 0 && end == 0) return Point{u, v};
    if (topology.kind == Kind::Plane) return std::nullopt;
    if ((topology.kind == Kind::Cross || topology.kind == Kind::Sphere) && side != 0 && end != 0)
        return Point{u - side, v - end};
    if (topology.kind == Kind::Sphere) return Point{v - end, u - side};
    if (end != 0) u = topology.x.flipped ? w - 1 - topology.x.shift - u : u + Coord{end} * topology.x.shift;
    if (side != 0) v = topology.y.flipped ? h - 1 - topology.y.shift - v : v + Coord{side} * topology.y.shift;
    return Point{w == 0 ? u : (u + 2 * w) % w, h == 0 ? v : (v + 2 * h) % h};
}

/// All that does not depend on how the cells are kept. Subclasses measure cells from the anchor.
class ReferenceEngine : public Engine {
public:
    [[nodiscard]] std::string_view name() const final { return "reference"; }
    [[nodiscard]] std::string device() const final { return "one CPU thread"; }

    BigInt advance(const BigInt& limit, Deadline deadline) final {
        BigInt done = 0;
        while (done < limit && step(deadline)) {
            ++generation_;
            ++done;
            if (Clock::now() >= deadline) break;
        }
        return done;
    }

    void paint(const Pattern& cells, Ink ink) final {
        cells.forEachRun([&](const Run& run) {
            for (Coord i = 0; i < run.length; ++i)
                set(run.start + Point{i, 0} - anchor_, ink == Ink::Live ? run.state : 0);
        });
    }

    void fill(const Rect& region, const Soup& soup) final {
        paint(read(region), Ink::Dead);
        const Rect part = soup.isEmpty() ? Rect{} : region & topology().extent();
        for (Coord y = part.top; y < part.bottom; ++y) {
            for (Coord x = part.left; x < part.right; ++x)
                set(Point{x, y} - anchor_, soup.isLive({x, y}) ? 1 : 0);
        }
    }

    [[nodiscard]] Pattern read(const Rect& region) final {
        Pattern pattern;
        forEachCell([&](Point cell, State state) {
            if (region.contains(cell + anchor_)) pattern.add(cell + anchor_, state);
        });
        return pattern;
    }

    [[nodiscard]] Statistics statistics() final {
        std::uint64_t population = 0;
        Rect live;
        Rect all;
        forEachCell([&](Point cell, State state) {
            const Rect place = Rect::at(cell + anchor_, 1, 1);
            all = all | place;
            if (!rule().isLive(state)) return;
            ++population;
            live = live | place;
        });
        return Statistics::of(population, live, rule().hasMarks() ? all : Rect{});
    }

    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) final {
        std::ranges::fill(counts, 0);
        forEachCell([&](Point cell, State /*state*/) {
            const Point bin{cell.x >> grid.level, cell.y >> grid.level};
            if (grid.bins.contains(bin)) ++counts[grid.indexOf(bin)];
        });
        for (std::uint32_t& count : counts) count = grid.inUnits(count);
    }

protected:
    explicit ReferenceEngine(const RuleAndGrid& ruleAndGrid)
        : Engine(ruleAndGrid), anchor_(ruleAndGrid.topology.anchor()) {}

    /// False if the deadline came before the generation was whole.
    virtual bool step(Deadline deadline) = 0;
    virtual void set(Point cell, State state) = 0;
    /// Visits those that are not 0.
    virtual void forEachCell(const CellVisitor& visit) const = 0;

    [[nodiscard]] const Rule& rule() const { return ruleAndGrid().rule; }

    /// A rule of range 1, as it is in this generation.
    [[nodiscard]] std::function<State(const Neighbourhood&)> transition() const {
        if (rule().layered() != nullptr) return std::bind_front(&LayeredRule::next, rule().layered());
        if (rule().tree() != nullptr) return std::bind_front(&RuleTree::next, rule().tree());
        return [table = rule().storedTable(isOdd(generation_))](const Neighbourhood& cells) -> State {
            unsigned entry = 0;
            for (std::size_t cell = 0; cell < cells.size(); ++cell) entry |= cells[cell] << cell;
            return table[entry] ? 1 : 0;
        };
    }

    Point anchor_;
};

class ArrayEngine final : public ReferenceEngine {
public:
    explicit ArrayEngine(const RuleAndGrid& ruleAndGrid)
        : ReferenceEngine(ruleAndGrid),
          board_{0, 0, topology().x.size, topology().y.size},
          cells_(static_cast<std::size_t>(board_.area())),
          next_(cells_.size()) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override { return 2 * cells_.size(); }

    void setGeneration(const BigInt& generation) override {
        generation_ = generation;
        nextRow_ = 0;
    }

private:
    bool step(Deadline deadline) override {
        while (nextRow_ < board_.bottom) {
            nextRow_ = rule().ranged() != nullptr ? stepRowsInRange() : stepRow();
            if (nextRow_ < board_.bottom && Clock::now() >= deadline) return false;
        }
        std::swap(cells_, next_);
        nextRow_ = 0;
        return true;
    }

    // These two give the row to go on from.

    Coord stepRow() {
        const auto next = transition();
        const auto width = static_cast<std::ptrdiff_t>(board_.right);
        const std::ptrdiff_t stride = width + 2;
        std::vector<State> seen;  // this row, and all the cells around it
        for (Coord y = nextRow_ - 1; y <= nextRow_ + 1; ++y) {
            for (Coord x = -1; x <= width; ++x) seen.push_back(stateAt({x, y}));
        }
        for (std::ptrdiff_t x = 0; x < width; ++x) {
            const State* above = &seen[x + 1];
            const State* row = above + stride;
            const State* below = row + stride;
            next_[indexOf({x, nextRow_})] =
                next({below[1], below[0], below[-1], row[1], row[0], row[-1], above[1], above[0], above[-1]});
        }
        return nextRow_ + 1;
    }

    Coord stepRowsInRange() {
        constexpr Coord kRowsInBand = 16;
        const Rect rows = Rect::at({0, nextRow_}, board_.right, kRowsInBand) & board_;
        stepInRange(
            ruleAndGrid(), isOdd(generation_), rows, [&](Point cell) { return stateAt(cell); },
            [&](Point cell, State state) { next_[indexOf(cell)] = state; });
        return rows.bottom;
    }

    [[nodiscard]] State stateAt(Point cell) const {
        const auto seen = acrossEdges(topology(), cell.x, cell.y);
        return seen ? cells_[indexOf(*seen)] : 0;
    }

    void set(Point cell, State state) override {
        cells_[indexOf(cell)] = state;
        nextRow_ = 0;
    }

    void forEachCell(const CellVisitor& visit) const override {
        for (Point cell; cell.y < board_.bottom; ++cell.y) {
            for (cell.x = 0; cell.x < board_.right; ++cell.x) {
                if (cells_[indexOf(cell)] != 0) visit(cell, cells_[indexOf(cell)]);
            }
        }
    }

    [[nodiscard]] std::size_t indexOf(Point cell) const {
        return static_cast<std::size_t>(cell.y * board_.right + cell.x);
    }

    Rect board_;
    std::vector<State> cells_;
    std::vector<State> next_;
    Coord nextRow_ = 0;
};

class SetEngine final : public ReferenceEngine {
public:
    SetEngine(const RuleAndGrid& ruleAndGrid, std::uint64_t memory)
        : ReferenceEngine(ruleAndGrid), memory_(memory) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override { return cells_.size() * kBytesPerCell; }

private:
    static constexpr std::size_t kBytesPerCell = 800;  // with its neighbours, during a step
    static constexpr std::size_t kMostGrowth = 9;      // which that figure allows for

    bool step(Deadline /*deadline*/) override {
        if (memoryUsed() > memory_) failOutOfMemory(memory_);
        std::unordered_map<Point, State, PointHash> next;
        const CellVisitor keep = [&](Point cell, State state) {
            if (state == 0) return;
            if (!kEverywhere.contains(cell + anchor_)) failAtEdgeOfRange();
            if (next.size() * kBytesPerCell > kMostGrowth * memory_) failOutOfMemory(memory_);
            next.emplace(cell, state);
        };
        if (rule().ranged() != nullptr) {
            stepSquaresInRange(keep);
        } else {
            stepNeighbourhoods(keep);
        }
        cells_ = std::move(next);
        return true;
    }

    void stepNeighbourhoods(const CellVisitor& keep) const {
        std::unordered_map<Point, Neighbourhood, PointHash> neighbourhoods;
        for (const auto& [cell, state] : cells_) {
            for (std::size_t i = 0; i < Neighbourhood().size(); ++i) {
                const Point seer = cell - offsetOf(i);
                if (const auto onGrid = acrossEdges(topology(), seer.x, seer.y))
                    neighbourhoods[*onGrid][i] = state;
            }
        }
        const auto next = transition();
        for (const auto& [cell, around] : neighbourhoods) keep(cell, next(around));
    }

    void stepSquaresInRange(const CellVisitor& keep) const {
        constexpr int kSquareLevel = 6;
        constexpr Coord kSide = 1 << kSquareLevel;
        std::set<Point> occupied;
        for (const auto& [cell, state] : cells_) occupied.insert({cell.x & -kSide, cell.y & -kSide});
        std::set<Point> reached;
        for (const Point corner : occupied) {
            const Rect near =
                Rect::at(corner, kSide, kSide).grown(rule().reach().width).coarsened(kSquareLevel);
            for (Coord y = near.top; y < near.bottom; ++y) {
                for (Coord x = near.left; x < near.right; ++x) reached.insert({x * kSide, y * kSide});
            }
        }
        const auto stateAt = [&](Point cell) -> State {
            const auto found = cells_.find(cell);
            return found != cells_.end() ? found->second : 0;
        };
        for (const Point corner : reached)
            stepInRange(ruleAndGrid(), isOdd(generation_), Rect::at(corner, kSide, kSide), stateAt, keep);
    }

    void set(Point cell, State state) override {
        if (state != 0 && memoryUsed() > memory_) failOutOfMemory(memory_);
        if (state != 0) {
            cells_[cell] = state;
        } else {
            cells_.erase(cell);
        }
    }

    void forEachCell(const CellVisitor& visit) const override {
        for (const auto& [cell, state] : cells_) visit(cell, state);
    }

    std::unordered_map<Point, State, PointHash> cells_;
    std::uint64_t memory_;
};

}  // namespace

std::unique_ptr<Engine> makeReferenceEngine(const RuleAndGrid& ruleAndGrid, std::uint64_t memory) {
    if (!ruleAndGrid.topology.isBounded()) return std::make_unique<SetEngine>(ruleAndGrid, memory);
    checkBoardFits(ruleAndGrid.topology, 2 * ruleAndGrid.topology.extent().area(), memory, "memory");
    return std::make_unique<ArrayEngine>(ruleAndGrid);
}

}  // namespace vida
