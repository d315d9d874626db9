#include "analysis/settling.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <map>

#include "analysis/groups.h"
#include "analysis/poller.h"

namespace vida {
namespace {

/// Cells further apart than this have no neighbour in common.
constexpr int kReach = 2;

using Phases = std::vector<std::vector<Point>>;

/// Parts that stay out of each other's reach through all the phases, and so run as if alone.
std::map<std::size_t, Phases> splitApart(std::span<const Pattern> phases, Poller& poller) {
    Pattern visited;
    for (const Pattern& phase : phases) visited.add(phase);
    Groups groups;
    NumberedCells cells;
    visited.forEachCell([&](Point cell) {
        poller.tick();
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
            poller.tick();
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

/// Along one axis, a cycle's cells at time t lie between origin + (low + shift * t) / period and the
/// same with `high`. All are whole numbers, so the proof is exact however far apart the parts are.
struct Track {
    Coord origin = 0;
    Coord low = 0;
    Coord high = 0;
    Coord shift = 0;
    Coord period = 1;
};

Track trackOf(const Cycle& cycle, Coord Point::*axis) {
    Track track{
        .origin = cycle.phases[0][0].*axis, .shift = cycle.repeat.shift.*axis, .period = cycle.repeat.period};
    for (std::size_t t = 0; t < cycle.phases.size(); ++t) {
        for (const Point cell : cycle.phases[t]) {
            const Coord offset = (cell.*axis - track.origin) * track.period - track.shift * t;
            track.low = std::min(track.low, offset);
            track.high = std::max(track.high, offset);
        }
    }
    return track;
}

/// A time, as a fraction. The speed is positive, but for 1 / 0, which is never.
struct Moment {
    Coord distance;
    Coord speed;

    bool operator<(const Moment& other) const { return distance * other.speed < other.distance * speed; }
};

/// Whether two boxes come within reach, and half a cell to spare, at any time from 0 on.
bool mayMeet(const std::array<Track, 2>& first, const std::array<Track, 2>& second) {
    Moment from{0, 1};
    Moment until{1, 0};
    for (int axis = 0; axis < 2; ++axis) {
        const Track& one = first[axis];
        const Track& other = second[axis];

        // Lengths are in a unit that makes both tracks, and half a cell, whole numbers.
        const Coord oneScale = 2 * other.period;
        const Coord otherScale = 2 * one.period;
        const Coord cell = 2 * one.period * other.period;
        const Coord reach = kReach * cell + cell / 2;
        const Coord apart = (other.origin - one.origin) * cell;

        // They are within reach while `one` has gained between `least` and `most` on the other.
        const Coord least = apart + other.low * otherScale - one.high * oneScale - reach;
        const Coord most = apart + other.high * otherScale - one.low * oneScale + reach;
        const Coord speed = one.shift * oneScale - other.shift * otherScale;
        if (speed > 0) {
            from = std::max(from, Moment{least, speed});
            until = std::min(until, Moment{most, speed});
        } else if (speed < 0) {
            from = std::max(from, Moment{-most, -speed});
            until = std::min(until, Moment{-least, -speed});
        } else if (least > 0 || most < 0) {
            return false;
        }
    }
    return !(until < from);
}

}  // namespace

bool Cycle::movesWith(const Cycle& other) const {
    return repeat.shift.x * other.repeat.period == other.repeat.shift.x * repeat.period &&
           repeat.shift.y * other.repeat.period == other.repeat.shift.y * repeat.period;
}

std::optional<std::vector<Cycle>> proveSettled(std::span<const Pattern> phases, const Rule& rule,
                                               const Limits& limits) {
    assert(phases.size() <= kMostPhasesInProof);
    Poller poller(limits);
    std::vector<Cycle> cycles;
    std::vector<std::array<Track, 2>> tracks;
    for (auto& [leader, part] : splitApart(phases, poller)) {
        poller.tick();
        auto cycle = cycleOf(std::move(part), rule);
        if (!cycle) return std::nullopt;
        tracks.push_back({trackOf(*cycle, &Point::x), trackOf(*cycle, &Point::y)});
        cycles.push_back(std::move(*cycle));
    }
    // Parts that stay in place have shown all that they will ever do, and so has a convoy in its period.
    for (std::size_t ship = 0; ship < cycles.size(); ++ship) {
        if (cycles[ship].repeat.shift == Point{}) continue;
        for (std::size_t other = 0; other < cycles.size(); ++other) {
            poller.tick();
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
