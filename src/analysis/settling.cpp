#include "analysis/settling.h"

#include <algorithm>
#include <limits>
#include <map>

#include "analysis/groups.h"

namespace vida {
namespace {

/// Cells further apart than this have no neighbour in common.
constexpr int kReach = 2;

using Phases = std::vector<std::vector<Point>>;

/// Parts that stay out of each other's reach through all the phases, and so run as if alone.
std::map<std::size_t, Phases> splitApart(std::span<const Pattern> phases) {
    Pattern visited;
    for (const Pattern& phase : phases) visited.add(phase);
    Groups groups;
    NumberedCells cells;
    visited.forEachCell([&](Point cell) {
        const std::size_t number = groups.add();
        for (int y = -kReach; y <= 0; ++y) {
            for (int x = -kReach; x <= kReach; ++x) {
                if (const auto near = cells.find(cell + Point{x, y}); near != cells.end())
                    groups.join(number, near->second);
            }
        }
        cells[cell] = number;
    });
    std::map<std::size_t, Phases> parts;
    for (std::size_t t = 0; t < phases.size(); ++t) {
        phases[t].forEachCell([&](Point cell) {
            parts.try_emplace(groups.leaderOf(cells[cell]), phases.size()).first->second[t].push_back(cell);
        });
    }
    return parts;
}

std::optional<Cycle> cycleOf(Phases phases, const Rule& rule) {
    const std::size_t stride = rule.alternates() ? 2 : 1;
    for (std::size_t period = stride; period < phases.size() && !phases[period].empty(); period += stride) {
        const Point shift = phases[period][0] - phases[0][0];
        if (!std::ranges::equal(phases[0], phases[period], [&](Point a, Point b) { return a + shift == b; }))
            continue;
        phases.resize(period);
        return Cycle{{static_cast<std::int64_t>(period), shift}, std::move(phases)};
    }
    return std::nullopt;
}

/// Along one axis, a cycle's cells at time t lie between low + speed * t and high + speed * t.
struct Track {
    long double low = std::numeric_limits<long double>::max();
    long double high = std::numeric_limits<long double>::lowest();
    long double speed = 0;
};

Track trackOf(const Cycle& cycle, Coord Point::*axis) {
    Track track{.speed = static_cast<long double>(cycle.repeat.shift.*axis) / cycle.repeat.period};
    for (std::size_t t = 0; t < cycle.phases.size(); ++t) {
        for (const Point cell : cycle.phases[t]) {
            track.low = std::min(track.low, static_cast<long double>(cell.*axis) - track.speed * t);
            track.high = std::max(track.high, static_cast<long double>(cell.*axis) - track.speed * t);
        }
    }
    return track;
}

/// Whether two boxes come within reach at any time from 0 on.
bool mayMeet(const std::array<Track, 2>& first, const std::array<Track, 2>& second) {
    constexpr long double kCautiousReach = kReach + 0.5L;
    long double from = 0;
    long double until = std::numeric_limits<long double>::infinity();
    for (int axis = 0; axis < 2; ++axis) {
        const long double speed = first[axis].speed - second[axis].speed;
        const long double least = second[axis].low - first[axis].high - kCautiousReach;
        const long double most = second[axis].high - first[axis].low + kCautiousReach;
        if (speed == 0 && (least > 0 || most < 0)) return false;
        if (speed == 0) continue;
        from = std::max(from, std::min(least / speed, most / speed));
        until = std::min(until, std::max(least / speed, most / speed));
    }
    return from <= until;
}

}  // namespace

bool Cycle::movesWith(const Cycle& other) const {
    return repeat.shift.x * other.repeat.period == other.repeat.shift.x * repeat.period &&
           repeat.shift.y * other.repeat.period == other.repeat.shift.y * repeat.period;
}

std::optional<std::vector<Cycle>> proveSettled(std::span<const Pattern> phases, const Rule& rule) {
    std::vector<Cycle> cycles;
    std::vector<std::array<Track, 2>> tracks;
    for (auto& [leader, part] : splitApart(phases)) {
        auto cycle = cycleOf(std::move(part), rule);
        if (!cycle) return std::nullopt;
        tracks.push_back({trackOf(*cycle, &Point::x), trackOf(*cycle, &Point::y)});
        cycles.push_back(std::move(*cycle));
    }
    // Parts that stay in place have shown all that they will ever do, and so has a convoy in its period.
    for (std::size_t ship = 0; ship < cycles.size(); ++ship) {
        if (cycles[ship].repeat.shift == Point{}) continue;
        for (std::size_t other = 0; other < cycles.size(); ++other) {
            const bool seenInFull =
                cycles[ship].movesWith(cycles[other]) &&
                std::lcm(cycles[ship].repeat.period, cycles[other].repeat.period) < std::ssize(phases);
            if (!seenInFull && mayMeet(tracks[ship], tracks[other])) return std::nullopt;
        }
    }
    return cycles;
}

Pattern cellsAt(std::span<const Cycle> cycles, std::int64_t time) {
    Pattern cells;
    for (const auto& [repeat, phases] : cycles) {
        const Coord laps = floorDiv(time, repeat.period);
        for (const Point cell : phases[floorMod(time, repeat.period)])
            cells.add(cell + Point{laps * repeat.shift.x, laps * repeat.shift.y});
    }
    return cells;
}

std::uint64_t populationAt(std::span<const Cycle> cycles, std::int64_t time) {
    std::uint64_t population = 0;
    for (const auto& [repeat, phases] : cycles)
        population += phases[(time % repeat.period + repeat.period) % repeat.period].size();
    return population;
}

}  // namespace vida
