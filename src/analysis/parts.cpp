#include "analysis/parts.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/groups.h"

namespace vida {
namespace {

/// Sorts cells into groups, in which each is within some distance of another. Its cost does not grow with the
/// distance across, and only in proportion to the distance down.
class Clusters {
public:
    Clusters(const Pattern& cells, Point distance, Poller& poller) : distance_(distance) {
        cells.forEachRun([&](const Run& run) {
            poller.tick();
            addRun(run);
        });
        for (std::size_t span = 0; span < spans_.size(); ++span) joinToRowsAbove(span, poller);
    }

    // These take cells of the pattern.
    [[nodiscard]] std::size_t groupOf(Point cell) { return groups_.leaderOf(firstSpanFrom(cell)); }
    void join(Point first, Point second) { groups_.join(firstSpanFrom(first), firstSpanFrom(second)); }

private:
    /// A stretch of a row with no gap beyond the distance. What is near it is near one of its cells.
    struct Span {
        Coord y;
        Coord first;
        Coord last;
    };

    void addRun(const Run& run) {
        const auto [x, y] = run.start;
        const Coord last = x + run.length - 1;
        if (!spans_.empty() && spans_.back().y == y && x - spans_.back().last <= distance_.x) {
            spans_.back().last = last;
            return;
        }
        spans_.push_back({y, x, last});
        groups_.add();
    }

    /// The first that holds the cell or comes after it, as text is read.
    [[nodiscard]] std::size_t firstSpanFrom(Point cell) const {
        const auto isBefore = [&](const Span& span) {
            return span.y < cell.y || (span.y == cell.y && span.last < cell.x);
        };
        return static_cast<std::size_t>(std::ranges::partition_point(spans_, isBefore) - spans_.begin());
    }

    void joinToRowsAbove(std::size_t span, Poller& poller) {
        const Coord y = spans_[span].y;
        const Coord left = spans_[span].first - distance_.x;
        const Coord right = spans_[span].last + distance_.x;
        for (std::size_t other = firstSpanFrom({left, y - distance_.y}); spans_[other].y < y;) {
            poller.tick();
            const Span& above = spans_[other];
            if (above.last < left) {
                other = firstSpanFrom({left, above.y});
            } else if (above.first > right) {
                other = firstSpanFrom({left, above.y + 1});
            } else {
                groups_.join(span, other);
                ++other;
            }
        }
    }

    Point distance_;
    std::vector<Span> spans_;  ///< numbered as in groups_
    Groups groups_;
};

/// Beyond the edges of a torus it puts copies of the cells that are seen there, and joins them to those.
Clusters clustersOn(const Topology& topology, Pattern cells, Point distance, Poller& poller) {
    if (!topology.isPlainTorus()) return {cells, distance, poller};
    const Coord width = topology.x.size;
    const Coord height = topology.y.size;
    const Rect inSight = topology.extent().grown(std::max(distance.x, distance.y)) & kEverywhere;
    std::vector<std::pair<Point, Pattern>> copies;
    // Nearness is mutual, so half of the eight directions will do.
    for (const Point lap : {Point{width, 0}, {0, height}, {width, height}, {width, -height}})
        copies.emplace_back(lap, cells.clipped(inSight.moved(-lap) & kEverywhere).moved(lap));
    for (const auto& [lap, copy] : copies) cells.add(copy);

    Clusters clusters(cells, distance, poller);
    for (const auto& [lap, copy] : copies)
        copy.forEachRun([&, by = lap](const Run& run) { clusters.join(run.start, run.start - by); });
    return clusters;
}

}  // namespace

std::vector<Part> splitApart(std::span<const Pattern> phases, const RuleAndGrid& ruleAndGrid,
                             Poller& poller) {
    CellSet visited;
    for (const Pattern& phase : phases) visited.add(phase.occupied());
    Clusters clusters = clustersOn(ruleAndGrid.topology, Pattern(std::move(visited), 1),
                                   distanceOfContact(ruleAndGrid.rule), poller);
    std::vector<Part> parts;
    std::unordered_map<std::size_t, std::size_t> partOfGroup;
    for (std::size_t t = 0; t < phases.size(); ++t) {
        phases[t].forEachRun([&](const Run& run) {
            poller.tick();
            const auto [part, isNew] = partOfGroup.try_emplace(clusters.groupOf(run.start), parts.size());
            if (isNew) parts.emplace_back(phases.size());
            parts[part->second][t].push_back(run);
        });
    }
    return parts;
}

std::vector<Runs> splitAmong(const Pattern& cells, const Pattern& visited, const Topology& topology,
                             Point distance, Poller& poller) {
    Clusters clusters = clustersOn(topology, visited, distance, poller);
    std::vector<Runs> parts;
    std::unordered_map<std::size_t, std::size_t> partOfGroup;
    cells.forEachRun([&](const Run& run) {
        poller.tick();
        const auto [part, isNew] = partOfGroup.try_emplace(clusters.groupOf(run.start), parts.size());
        if (isNew) parts.emplace_back();
        parts[part->second].push_back(run);
    });
    return parts;
}

bool hasPlainEdges(const Topology& topology) {
    return topology.kind == Topology::Kind::Plane || topology.isPlainTorus();
}

Point distanceOfContact(const Rule& rule) {
    return {2 * Coord{rule.reach().width}, 2 * Coord{rule.reach().height}};
}

Pattern patternOf(const Runs& runs) {
    Pattern pattern;
    for (const Run& run : runs) pattern.addRun(run);
    return pattern;
}

std::uint64_t populationOf(const Runs& runs) {
    Coord population = 0;
    for (const Run& run : runs) population += run.length;
    return static_cast<std::uint64_t>(population);
}

PlacedObject unwrapped(std::vector<Point> cells, const Topology& topology) {
    for (const auto& [axis, size] : {std::pair{&Point::x, topology.x.size}, {&Point::y, topology.y.size}}) {
        if (size == 0 || topology.kind != Topology::Kind::Torus) continue;
        std::ranges::sort(cells, {}, axis);
        std::size_t first = 0;
        Coord widest = cells.front().*axis + size - cells.back().*axis;
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const Coord gap = cells[i].*axis - cells[i - 1].*axis;
            if (gap <= widest) continue;
            first = i;
            widest = gap;
        }
        for (std::size_t i = 0; i < first; ++i) cells[i].*axis += size;
    }
    Pattern pattern;
    for (const Point cell : cells) pattern.add(cell - cells.front());
    return {pattern.normalised(), topology.anchor() + cells.front() + pattern.bounds().corner()};
}

}  // namespace vida
