#include "analysis/settling.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

namespace vida {
namespace {

bool isMovedCopy(const Runs& earlier, const Runs& later, Point shift) {
    return std::ranges::equal(earlier, later, [&](const Run& before, const Run& after) {
        return before.start + shift == after.start && before.length == after.length &&
               before.state == after.state;
    });
}

std::optional<Cycle> cycleOf(Part phases, const RuleAndGrid& plane) {
    const std::size_t stride = plane.rule.alternates() ? 2 : 1;
    for (std::size_t period = stride; period < phases.size() && !phases[period].empty(); period += stride) {
        const Point shift = phases[period][0].start - phases[0][0].start;
        if (!isMovedCopy(phases[0], phases[period], shift) || !keepsOrientation(shift, plane)) continue;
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
    Track track{.origin = cycle.phases[0][0].start.*axis,
                .shift = cycle.repeat.shift.*axis,
                .period = cycle.repeat.period};
    for (std::size_t t = 0; t < cycle.phases.size(); ++t) {
        const auto offsetOf = [&](Point cell) {
            return (cell.*axis - track.origin) * track.period - track.shift * t;
        };
        for (const Run& run : cycle.phases[t]) {
            track.low = std::min(track.low, offsetOf(run.start));
            track.high = std::max(track.high, offsetOf(run.start + Point{run.length - 1, 0}));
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

/// Whether two boxes come within the distance of `contact`, and half a cell to spare, at any time from 0 on.
bool mayMeet(const std::array<Track, 2>& first, const std::array<Track, 2>& second, Point contact) {
    Moment from{0, 1};
    Moment until{1, 0};
    for (int axis = 0; axis < 2; ++axis) {
        const Track& one = first[axis];
        const Track& other = second[axis];

        // Lengths are in a unit that makes both tracks, and half a cell, whole numbers.
        const Coord oneScale = 2 * other.period;
        const Coord otherScale = 2 * one.period;
        const Coord cell = 2 * one.period * other.period;
        const Coord reach = (axis == 0 ? contact.x : contact.y) * cell + cell / 2;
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
    const RuleAndGrid plane{rule, {}};
    const Point contact = distanceOfContact(rule);
    Poller poller(limits);
    std::vector<Cycle> cycles;
    std::vector<std::array<Track, 2>> tracks;
    for (Part& part : splitApart(phases, plane, poller)) {
        poller.tick();
        auto cycle = cycleOf(std::move(part), plane);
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
            if (!seenInFull && mayMeet(tracks[ship], tracks[other], contact)) return std::nullopt;
        }
    }
    return cycles;
}

Pattern cellsAt(std::span<const Cycle> cycles, std::int64_t time) {
    Pattern cells;
    for (const auto& [repeat, phases] : cycles) {
        const Coord laps = floorDiv(time, repeat.period);
        const Point travel{laps * repeat.shift.x, laps * repeat.shift.y};
        for (const Run& run : phases[floorMod(time, repeat.period)])
            cells.addRun({run.start + travel, run.length, run.state});
    }
    return cells;
}

std::uint64_t populationAt(std::span<const Cycle> cycles, std::int64_t time) {
    std::uint64_t population = 0;
    for (const auto& [repeat, phases] : cycles)
        population += populationOf(phases[(time % repeat.period + repeat.period) % repeat.period]);
    return population;
}

}  // namespace vida
