#include "analysis/repeat.h"

#include <algorithm>
#include <map>
#include <vector>

namespace vida {
namespace {

/// The lines across an axis that hold cells, and how many each.
using Profile = std::vector<std::pair<Coord, Coord>>;

Profile profileOf(const Pattern& pattern, bool ofRows) {
    std::map<Coord, Coord> counts;
    for (const auto& [key, block] : pattern.blocks()) {
        std::array<int, 64> lines{};
        for (int y = 0; y < 64; ++y) {
            for (std::uint64_t row = block[y]; row != 0; row &= row - 1)
                ++lines[ofRows ? y : std::countr_zero(row)];
        }
        for (int i = 0; i < 64; ++i) {
            if (lines[i] != 0) counts[(ofRows ? key.corner().y : key.corner().x) + i] += lines[i];
        }
    }
    return {counts.begin(), counts.end()};
}

Coord magnitude(Coord value) {
    return value < 0 ? -value : value;
}

/// In generations at the speed of light.
Coord lengthOf(Point move) {
    return std::max(magnitude(move.x), magnitude(move.y));
}

/// The moves around a ring of `size` lines that turn one profile into the other, the shortest first.
std::vector<Coord> turnsBetween(const Profile& earlier, const Profile& later, Coord size) {
    std::vector<Coord> turns;
    for (std::size_t start = 0; start < later.size() && earlier.size() == later.size(); ++start) {
        const Coord turn = floorMod(later[start].first - earlier[0].first, size);
        bool matches = true;
        for (std::size_t i = 0; i < earlier.size() && matches; ++i) {
            const auto& [line, count] = later[(start + i) % later.size()];
            matches = count == earlier[i].second && floorMod(line - earlier[i].first, size) == turn;
        }
        if (matches) turns.push_back(2 * turn > size ? turn - size : turn);
    }
    std::ranges::stable_sort(turns, {}, magnitude);
    return turns;
}

/// The two have the same population. It makes no whole copy.
bool isMovedBy(const Pattern& earlier, const Pattern& later, Point by, const Topology& topology) {
    bool matches = true;
    earlier.forEachPiece({}, [&](const Pattern& piece) {
        matches = matches && later.includes(movedAround(piece, by, topology));
    });
    return matches;
}

/// The lengths, in order, that the bounds may have along an axis as the cells move around a ring of `size`
/// lines. They depend on the gap in which the ring's seam lies.
std::vector<Coord> lengthsAround(const Profile& profile, Coord size) {
    std::vector<Coord> lengths;
    if (profile.empty()) return {0};
    Coord previous = profile.back().first - size;
    for (const auto& [line, count] : profile) {
        lengths.push_back(size + 1 - (line - previous));
        previous = line;
    }
    std::ranges::sort(lengths);
    lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
    return lengths;
}

}  // namespace

Pattern movedAround(const Pattern& pattern, Point by, const Topology& topology) {
    if (!topology.isPlainTorus()) return pattern.moved(by);
    Pattern whole;
    for (const Coord x : {by.x, by.x + (by.x < 0 ? topology.x.size : -topology.x.size)}) {
        for (const Coord y : {by.y, by.y + (by.y < 0 ? topology.y.size : -topology.y.size)}) {
            whole.add(pattern.clipped(topology.extent().moved({-x, -y}) & kEverywhere).moved({x, y}));
        }
    }
    return whole;
}

bool keepsOrientation(Point move, const RuleAndGrid& ruleAndGrid) {
    const auto& [rule, topology] = ruleAndGrid;
    if (rule.ranged() == nullptr || !rule.ranged()->flipsOnOddCells) return true;
    // Where the ends of an odd side join, two cells in a row point the same way. That seam cannot move.
    const bool movesSeam =
        (move.x != 0 && topology.x.size % 2 != 0) || (move.y != 0 && topology.y.size % 2 != 0);
    return !movesSeam && (move.x + move.y) % 2 == 0;
}

std::optional<Point> shiftBetween(const Pattern& earlier, const Pattern& later,
                                  const RuleAndGrid& ruleAndGrid) {
    const Topology& topology = ruleAndGrid.topology;
    if (earlier == later) return Point{};
    if (earlier.population() != later.population()) return std::nullopt;
    const Point straight = later.bounds().corner() - earlier.bounds().corner();
    const auto candidates = [&](std::int64_t size, bool ofRows) -> std::vector<Coord> {
        if (size == 0) return {ofRows ? straight.y : straight.x};
        if (!topology.isPlainTorus()) return {0};
        return turnsBetween(profileOf(earlier, ofRows), profileOf(later, ofRows), size);
    };
    const std::vector<Coord> downwards = candidates(topology.y.size, true);
    if (downwards.empty()) return std::nullopt;
    const std::vector<Coord> sideways = candidates(topology.x.size, false);
    std::optional<Point> least;
    for (const Coord y : downwards) {
        for (const Coord x : sideways) {
            if (least && lengthOf({x, y}) >= lengthOf(*least)) break;
            if (keepsOrientation({x, y}, ruleAndGrid) && isMovedBy(earlier, later, {x, y}, topology))
                least = Point{x, y};
        }
    }
    return least;
}

bool RepeatFinder::mayBeKept(const Statistics& statistics, const Topology& topology) {
    if (statistics.population != keptPopulation_) return false;
    const Rect bounds = statistics.rect();
    if (topology.isBounded() && !topology.isPlainTorus()) return bounds == keptBounds_;
    if (widths_.empty()) {
        const auto lengths = [&](std::int64_t size, bool ofRows) -> std::vector<Coord> {
            if (size != 0 && topology.isPlainTorus()) return lengthsAround(profileOf(kept_, ofRows), size);
            return {ofRows ? keptBounds_.height() : keptBounds_.width()};
        };
        widths_ = lengths(topology.x.size, false);
        heights_ = lengths(topology.y.size, true);
    }
    return std::ranges::binary_search(widths_, bounds.width()) &&
           std::ranges::binary_search(heights_, bounds.height());
}

std::optional<Repeat> RepeatFinder::observe(Engine& engine, const Statistics& statistics) {
    const auto& [rule, topology] = engine.ruleAndGrid();
    const auto read = [&] {
        Pattern cells = engine.read(view_.value_or(kEverywhere));
        effort_ += static_cast<double>(cells.bytes());
        return cells;
    };
    if (lifetime_ > 0 && (++age_ % 2 == 0 || !rule.alternates())) {
        if (view_ && read() == kept_) return Repeat{age_, {}};
        if (!view_ && mayBeKept(statistics, topology)) {
            if (const auto shift = shiftBetween(kept_, read(), engine.ruleAndGrid()))
                return Repeat{age_, *shift};
        }
    }
    if (age_ == lifetime_) {
        kept_ = read();
        keptPopulation_ = statistics.population;
        keptBounds_ = statistics.rect();
        widths_.clear();
        age_ = 0;
        lifetime_ = std::max<std::int64_t>(2 * lifetime_, 2);
    }
    return std::nullopt;
}

}  // namespace vida
