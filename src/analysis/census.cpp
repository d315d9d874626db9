#include "analysis/census.h"

#include <algorithm>
#include <map>

#include "analysis/copies.h"
#include "analysis/parts.h"
#include "analysis/separator.h"

namespace vida {
namespace {

/// For this long, parts are watched to see which come near each other.
constexpr std::int64_t kLongestWatch = 4096;

constexpr std::string_view kTooManyCells = "since there are too many cells for their period";
constexpr std::string_view kLackOfMemory = "for lack of memory; try a higher --memory";

/// Cuts a pattern into parts that keep out of each other's reach, and counts the objects in each.
class CensusTaker {
    using Kind = Classification::Kind;

public:
    CensusTaker(const RuleAndGrid& ruleAndGrid, bool oddGeneration, const Limits& limits)
        : ruleAndGrid_(ruleAndGrid),
          oddGeneration_(oddGeneration),
          limits_(limits),
          poller_(limits),
          classifier_(ruleAndGrid.rule, limits) {}

    /// If not, the listener hears why.
    [[nodiscard]] bool hasRoomFor(const Pattern& cells) const {
        constexpr std::uint64_t kBytesPerCellInParts = 200;
        const auto refuse = [&](std::string_view reason) {
            limits_.notify(fmt::format("no census was taken, {}", reason));
            return false;
        };
        if (cells.population() > kMostCellsInAllPhases / 2)
            return refuse("since the pattern has too many cells");
        if (cells.population() * kBytesPerCellInParts > limits_.memory) return refuse(kLackOfMemory);
        return true;
    }

    /// The edges must be plain.
    void countByParts(const Pattern& cells, std::int64_t period) {
        const Watch watch = watchFor(cells, std::min(period, kLongestWatch));
        const bool isPlane = ruleAndGrid_.topology.isInfinitePlane();
        Pattern rest;
        for (const Runs& runs : partsIn(cells, watch, distanceOfContact(ruleAndGrid_.rule))) {
            const PlacedObject part = placed(runs);
            const Kind kind = count(part, period);
            if (kind == Kind::Repeats) continue;
            if (isPlane && kind != Kind::DoesNotRepeat) {
                noteFailure(part, kind, 0);
            } else {
                rest.add(patternOf(runs));
            }
        }
        if (rest.empty()) return;
        if (watch.hasComeBack) return countTogether(rest, period);

        // A ship may trail smoke, and blocks that it will only later clear away.
        objectsByCode_.clear();
        cellsLeftOut_.clear();
        countTogether(cells, period);
    }

    /// Follows every cell on the grid itself, which is slow, but knows of any edges.
    void countTogether(const Pattern& cells, std::int64_t period) {
        constexpr std::int64_t kShortestWatch = 4;
        const auto affordable = static_cast<std::int64_t>(kMostCellsInAllPhases / 2 / cells.population());
        if (affordable < std::min(period, kShortestWatch)) return leaveOut(cells, kTooManyCells);
        const std::int64_t watch = std::min({period, affordable, kLongestWatch});

        // In the middle of two periods every spark is joined to its cause.
        const std::int64_t phaseCount = 2 * watch + 1;
        auto phases = phasesOf(ruleAndGrid_, cells, oddGeneration_, phaseCount, limits_,
                               Separator::bytesPerCell(phaseCount));
        if (std::ssize(phases) < phaseCount) return leaveOut(cells, kLackOfMemory);
        Separator separator(ruleAndGrid_, classifier_.geometry(), phases, oddGeneration_, limits_);
        const auto shift = shiftBetween(phases.front(), phases.back(), ruleAndGrid_);

        // Closing the cycle also joins ships that change places, so it is done only if need be.
        const bool oddInMiddle = oddGeneration_ != (watch % 2 == 1);
        const auto repeats = [&](const std::vector<Point>& members) {
            const Pattern object = unwrapped(members, ruleAndGrid_.topology).cells;
            return classifier_.classify(object, oddInMiddle, watch).kind == Kind::Repeats;
        };
        if (shift && !std::ranges::all_of(separator.objectsAt(watch), repeats)) separator.closeCycle(*shift);

        for (std::vector<Point>& members : separator.objectsAt(watch)) {
            const PlacedObject object = unwrapped(std::move(members), ruleAndGrid_.topology);
            const Kind kind = count(object, watch, watch);
            const bool wasCutShort = kind == Kind::DoesNotRepeat && watch < period;
            noteFailure(object, wasCutShort ? Kind::TooManyCells : kind, watch);
        }
    }

    /// Counts what nothing comes near for so many generations.
    void countWake(const Pattern& cells, std::int64_t generations) {
        Pattern rest;
        for (const Runs& part :
             partsIn(cells, watchFor(cells, generations), distanceOfContact(ruleAndGrid_.rule))) {
            if (count(placed(part), generations) != Kind::Repeats) rest.add(patternOf(part));
        }

        // A stream is one part with its source, but not to one who travels with it. A close trail comes apart
        // if only what touches is joined; for ships, that would also cut off a puffer's escorts.
        constexpr Point kTouching{1, 1};
        for (const Repeat& speed : speedsIn(rest)) {
            const Point distance = speed == Repeat{} ? kTouching : distanceOfContact(ruleAndGrid_.rule);
            const auto hasThatSpeed = [&](const ClassifiedObject& object) {
                return speedOf(object) == speed;
            };
            for (const Runs& runs : partsIn(rest, watchFor(rest, generations, speed), distance)) {
                const PlacedObject part = placed(runs);
                const auto objects = classifier_.classify(part.cells, oddGeneration_, generations).objects;
                if (std::ranges::all_of(objects, hasThatSpeed)) add(objects, part.corner, 0);
            }
        }
    }

    [[nodiscard]] std::vector<CensusEntry> finish(std::vector<Trajectories>* trajectories) {
        for (const auto& [reason, cells] : cellsLeftOut_) {
            const std::string what = objectsByCode_.empty()
                                         ? "no census was taken"
                                         : fmt::format("the census leaves out {} cells", withCommas(cells));
            limits_.notify(fmt::format("{}, {}", what, reason));
        }
        std::vector<CensusEntry> census;
        for (const auto& [code, objects] : objectsByCode_)
            census.push_back({classifier_.nameOf(code), code, objects.size()});
        std::ranges::stable_sort(census, std::greater(), &CensusEntry::count);
        if (trajectories != nullptr) {
            for (const CensusEntry& entry : census)
                trajectories->push_back(std::move(objectsByCode_[entry.apgcode]));
        }
        return census;
    }

private:
    struct Watch {
        Pattern visited;
        bool hasComeBack = false;  ///< to the same cells in the same place
    };

    /// As seen by one who travels at that speed.
    [[nodiscard]] Watch watchFor(const Pattern& cells, std::int64_t generations,
                                 const Repeat& speed = {}) const {
        const auto engine = makeSideEngine(ruleAndGrid_, cells, oddGeneration_, limits_);
        Pattern visited = cells;
        Pattern phase;
        for (std::int64_t t = 1; t <= generations; ++t) {
            limits_.poll();
            engine->advance(1, kNoDeadline);
            phase = engine->read(kEverywhere);
            if (speed.shift != Point{}) phase = phase.moved(-distanceAfter(speed, t));
            visited.add(phase);
        }
        return {std::move(visited), phase == cells};
    }

    [[nodiscard]] std::vector<Runs> partsIn(const Pattern& cells, const Watch& watch, Point distance) {
        return splitAmong(cells, watch.visited, ruleAndGrid_.topology, distance, poller_);
    }

    /// The same for all that stays in place, whatever its period.
    [[nodiscard]] static Repeat speedOf(const ClassifiedObject& object) {
        return object.repeat.shift == Point{} ? Repeat{} : object.repeat;
    }

    /// Rest, and the speeds of the ships that stand apart at a glance.
    [[nodiscard]] std::vector<Repeat> speedsIn(const Pattern& cells) {
        constexpr std::int64_t kGlance = 4;
        constexpr std::int64_t kLongestPeriodOfShip = 64;
        std::vector<Repeat> speeds{Repeat{}};
        for (const Runs& part :
             partsIn(cells, watchFor(cells, kGlance), distanceOfContact(ruleAndGrid_.rule))) {
            const auto found = classifier_.classify(placed(part).cells, oddGeneration_, kLongestPeriodOfShip);
            for (const ClassifiedObject& object : found.objects) {
                if (std::ranges::count(speeds, speedOf(object)) == 0) speeds.push_back(speedOf(object));
            }
        }
        return speeds;
    }

    [[nodiscard]] PlacedObject placed(const Runs& part) const {
        const Point anchor = ruleAndGrid_.topology.anchor();
        std::vector<Point> members;
        for (const Run& run : part) {
            for (Coord i = 0; i < run.length; ++i) members.push_back(run.start + Point{i, 0} - anchor);
        }
        return unwrapped(std::move(members), ruleAndGrid_.topology);
    }

    /// Of cells that are `time` generations on, if they repeat alone.
    [[nodiscard]] Kind count(const PlacedObject& part, std::int64_t period, std::int64_t time = 0) {
        poller_.tick();
        const bool odd = oddGeneration_ != (time % 2 == 1);
        const Classification found = classifier_.classify(part.cells, odd, period);
        add(found.objects, part.corner, time);
        return found.kind;
    }

    void noteFailure(const PlacedObject& part, Kind kind, std::int64_t time) {
        if (kind == Kind::TooManyCells) leaveOut(part.cells, kTooManyCells);
        if (kind == Kind::LacksMemory) leaveOut(part.cells, kLackOfMemory);
        if (kind != Kind::DoesNotRepeat) return;
        objectsByCode_[std::string(kPathological)].push_back(
            {part.cells.bounds().moved(part.corner), {}, time});
    }

    void add(std::span<const ClassifiedObject> objects, Point corner, std::int64_t time) {
        for (const auto& [apgcode, repeat, box] : objects)
            objectsByCode_[apgcode].push_back({box.moved(corner), repeat, time});
    }

    void leaveOut(const Pattern& cells, std::string_view reason) {
        cellsLeftOut_[reason] += cells.population();
    }

    const RuleAndGrid& ruleAndGrid_;
    bool oddGeneration_;
    const Limits& limits_;
    Poller poller_;
    ObjectClassifier classifier_;
    std::map<std::string, Trajectories> objectsByCode_;
    std::map<std::string_view, std::uint64_t> cellsLeftOut_;  ///< by the reason
};

}  // namespace

std::vector<CensusEntry> takeCensus(const RuleAndGrid& ruleAndGrid, const Pattern& cells, bool oddGeneration,
                                    std::int64_t period, const Limits& limits,
                                    std::vector<Trajectories>* trajectories) {
    CensusTaker taker(ruleAndGrid, oddGeneration, limits);
    if (!taker.hasRoomFor(cells)) return {};
    if (cells.empty()) return {};
    if (hasPlainEdges(ruleAndGrid.topology)) {
        taker.countByParts(cells, period);
    } else {
        taker.countTogether(cells, period);
    }
    return taker.finish(trajectories);
}

std::vector<CensusEntry> takeCensusOfWake(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                          bool oddGeneration, std::int64_t period, const Limits& limits,
                                          std::vector<Trajectories>* trajectories) {
    constexpr std::int64_t kShortestWatch = 60;  // for the oscillators that are left
    const std::int64_t watch = std::clamp(period, kShortestWatch, kLongestWatch);
    CensusTaker taker(ruleAndGrid, oddGeneration, limits);
    if (!taker.hasRoomFor(cells)) return {};
    taker.countWake(cells, watch);
    return taker.finish(trajectories);
}

}  // namespace vida
