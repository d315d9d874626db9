#include "engine/reference/reference_engine.h"

#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace vida {
namespace {

using Kind = Topology::Kind;

/// A neighbour's offset, and its bit in the number of a neighbourhood.
struct Neighbour {
    Point offset;
    unsigned bit = 0;
};

constexpr std::array<Neighbour, 8> kNeighbours{{
    {{-1, -1}, 256},
    {{0, -1}, 128},
    {{1, -1}, 64},  //
    {{-1, 0}, 32},
    {{1, 0}, 8},  //
    {{-1, 1}, 4},
    {{0, 1}, 2},
    {{1, 1}, 1},
}};

/// The cell that stands in for (u, v), at most one step off a grid whose corner is (0, 0).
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
        cells.forEachCell([&](Point cell) { set(cell - anchor_, ink == Ink::Live); });
    }

    void fill(const Rect& region, const Soup& soup) final {
        paint(read(region), Ink::Dead);
        const Rect part = soup.isEmpty() ? Rect{} : region & topology().extent();
        for (Coord y = part.top; y < part.bottom; ++y) {
            for (Coord x = part.left; x < part.right; ++x) set(Point{x, y} - anchor_, soup.isLive({x, y}));
        }
    }

    [[nodiscard]] Pattern read(const Rect& region) final {
        Pattern pattern;
        forEachLive([&](Point cell) {
            if (region.contains(cell + anchor_)) pattern.add(cell + anchor_);
        });
        return pattern;
    }

    [[nodiscard]] Statistics statistics() final {
        std::uint64_t population = 0;
        Rect bounds;
        forEachLive([&](Point cell) {
            ++population;
            bounds = bounds | Rect::at(cell + anchor_, 1, 1);
        });
        return Statistics::of(population, bounds);
    }

    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) final {
        std::ranges::fill(counts, 0);
        forEachLive([&](Point cell) {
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
    virtual void set(Point cell, bool live) = 0;
    virtual void forEachLive(const std::function<void(Point)>& visit) const = 0;

    [[nodiscard]] RuleTable table() const { return ruleAndGrid().rule.storedTable(isOdd(generation_)); }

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
        const RuleTable rule = table();
        while (nextRow_ < board_.bottom) {
            for (Point cell{0, nextRow_}; cell.x < board_.right; ++cell.x) {
                unsigned neighbourhood = cells_[indexOf(cell)] != 0 ? kCentreBit : 0;
                for (const auto& [offset, bit] : kNeighbours) {
                    const auto seen = acrossEdges(topology(), cell.x + offset.x, cell.y + offset.y);
                    if (seen && cells_[indexOf(*seen)] != 0) neighbourhood |= bit;
                }
                next_[indexOf(cell)] = rule[neighbourhood] ? 1 : 0;
            }
            if (++nextRow_ < board_.bottom && Clock::now() >= deadline) return false;
        }
        std::swap(cells_, next_);
        nextRow_ = 0;
        return true;
    }

    void set(Point cell, bool live) override {
        cells_[indexOf(cell)] = live ? 1 : 0;
        nextRow_ = 0;
    }

    void forEachLive(const std::function<void(Point)>& visit) const override {
        for (Point cell; cell.y < board_.bottom; ++cell.y) {
            for (cell.x = 0; cell.x < board_.right; ++cell.x) {
                if (cells_[indexOf(cell)] != 0) visit(cell);
            }
        }
    }

    [[nodiscard]] std::size_t indexOf(Point cell) const {
        return static_cast<std::size_t>(cell.y * board_.right + cell.x);
    }

    Rect board_;
    std::vector<std::uint8_t> cells_;
    std::vector<std::uint8_t> next_;
    Coord nextRow_ = 0;
};

class SetEngine final : public ReferenceEngine {
public:
    SetEngine(const RuleAndGrid& ruleAndGrid, std::uint64_t memory)
        : ReferenceEngine(ruleAndGrid), memory_(memory) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override { return live_.size() * kBytesPerCell; }

private:
    static constexpr std::size_t kBytesPerCell = 800;  // with its neighbours, during a step

    bool step(Deadline /*deadline*/) override {
        if (memoryUsed() > memory_) failOutOfMemory(memory_);
        std::unordered_map<Point, unsigned, PointHash> neighbourhoods;
        for (const Point cell : live_) {
            neighbourhoods[cell] |= kCentreBit;
            for (const auto& [offset, bit] : kNeighbours) {
                if (const auto seer = acrossEdges(topology(), cell.x - offset.x, cell.y - offset.y))
                    neighbourhoods[*seer] |= bit;
            }
        }
        const RuleTable rule = table();
        std::unordered_set<Point, PointHash> next;
        for (const auto& [cell, neighbourhood] : neighbourhoods) {
            if (!rule[neighbourhood]) continue;
            if (!kEverywhere.contains(cell + anchor_)) failAtEdgeOfRange();
            next.insert(cell);
        }
        live_ = std::move(next);
        return true;
    }

    void set(Point cell, bool live) override {
        if (live && memoryUsed() > memory_) failOutOfMemory(memory_);
        if (live) {
            live_.insert(cell);
        } else {
            live_.erase(cell);
        }
    }

    void forEachLive(const std::function<void(Point)>& visit) const override {
        for (const Point cell : live_) visit(cell);
    }

    std::unordered_set<Point, PointHash> live_;
    std::uint64_t memory_;
};

}  // namespace

std::unique_ptr<Engine> makeReferenceEngine(const RuleAndGrid& ruleAndGrid, std::uint64_t memory) {
    if (!ruleAndGrid.topology.isBounded()) return std::make_unique<SetEngine>(ruleAndGrid, memory);
    checkBoardFits(ruleAndGrid.topology, 2 * ruleAndGrid.topology.extent().area(), memory, "memory");
    return std::make_unique<ArrayEngine>(ruleAndGrid);
}

}  // namespace vida
