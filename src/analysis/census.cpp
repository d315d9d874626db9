#include "analysis/census.h"

#include <algorithm>
#include <map>

#include "analysis/groups.h"
#include "analysis/parts.h"
#include "analysis/repeat.h"
#include "engine/cpu/cpu_engine.h"
#include "formats/apgcode.h"

namespace vida {
namespace {

// About what a Separator needs: for each cell of each phase, and for the cells around one phase's.
constexpr std::uint64_t kBytesPerCellOfPhase = 100;
constexpr std::uint64_t kBytesAroundCell = 550;

constexpr auto kLifeNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"xs4_33", "block"},
    {"xs6_696", "beehive"},
    {"xs7_2596", "loaf"},
    {"xs5_253", "boat"},
    {"xs6_356", "ship"},
    {"xs4_252", "tub"},
    {"xs8_6996", "pond"},
    {"xs7_25ac", "long boat"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs6_25a4", "barge"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs8_69ic", "mango"},
    {"xs7_178c", "eater"},
    {"xs8_25ak8", "long barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs14_69bqic", "paperclip"},
    {"xs8_35ac", "long ship"},
    {"xs9_31ego", "integral sign"},
    {"xs8_3pm", "shillelagh"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs6_bd", "snake"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xq7_3nw17862z6952", "loafer"},
});

/// The cells of a neighbourhood are numbered row by row.
constexpr int kNeighbourhoodCells = 9;

Point offsetInNeighbourhood(int index) {
    return {index % 3 - 1, index / 3 - 1};
}

unsigned bitInNeighbourhood(int index) {
    return 1U << (kNeighbourhoodCells - 1 - index);
}

/// Sorts the cells of some generations into objects.
class Separator {
public:
    Separator(const RuleAndGrid& ruleAndGrid, std::span<const Pattern> phases, bool oddGeneration,
              const Limits& limits)
        : topology_(ruleAndGrid.topology), poller_(limits) {
        for (const Pattern& phase : phases) {
            NumberedCells& layer = layers_.emplace_back();
            phase.forEachCell([&](Point cell) {
                poller_.tick();
                layer[cell - topology_.anchor()] = groups_.add();
            });
        }
        joinTouching();
        for (bool joined = true; joined;) {
            joined = false;
            for (std::size_t t = 0; t + 1 < layers_.size(); ++t) {
                const bool odd = oddGeneration != (t % 2 == 1);
                joined |= joinThoseThatHinderBirths(t, ruleAndGrid.rule.storedTable(odd));
            }
        }
    }

    [[nodiscard]] std::map<std::size_t, std::vector<Point>> objectsAt(std::size_t t) {
        std::map<std::size_t, std::vector<Point>> objects;
        for (const auto& [cell, number] : layers_[t]) {
            poller_.tick();
            objects[groups_.leaderOf(number)].push_back(cell);
        }
        return objects;
    }

private:
    /// Visits the live cells of a neighbourhood, with their bit in its number.
    template <typename Visit>
    void forEachAround(const NumberedCells& layer, Point cell, Visit visit) const {
        for (int i = 0; i < kNeighbourhoodCells; ++i) {
            const auto seen = topology_.cellSeenAt(cell + offsetInNeighbourhood(i));
            const auto found = seen ? layer.find(*seen) : layer.end();
            if (found != layer.end()) visit(found->second, bitInNeighbourhood(i));
        }
    }

    /// Joins each cell to its neighbours, and to those that it came from.
    void joinTouching() {
        for (std::size_t t = 0; t < layers_.size(); ++t) {
            for (const auto& entry : layers_[t]) {
                poller_.tick();
                const auto join = [&](std::size_t other, unsigned /*bit*/) {
                    groups_.join(entry.second, other);
                };
                forEachAround(layers_[t], entry.first, join);
                if (t > 0) forEachAround(layers_[t - 1], entry.first, join);
            }
        }
    }

    /// Joins the objects around a dead cell in which one of them, left alone, would give birth.
    bool joinThoseThatHinderBirths(std::size_t t, const RuleTable& table) {
        std::unordered_map<Point, int, PointHash> neighbours;
        for (const auto& [cell, number] : layers_[t]) {
            poller_.tick();
            for (int i = 0; i < kNeighbourhoodCells; ++i) {
                const auto seen = topology_.cellSeenAt(cell + offsetInNeighbourhood(i));
                if (seen) ++neighbours[*seen];
            }
        }
        bool joined = false;
        for (const auto& [cell, count] : neighbours) {
            poller_.tick();
            if (count < 2 || layers_[t].contains(cell)) continue;
            std::map<std::size_t, unsigned> neighbourhoods;  // as each object alone would make it
            forEachAround(layers_[t], cell, [&](std::size_t number, unsigned bit) {
                neighbourhoods[groups_.leaderOf(number)] |= bit;
            });
            const auto givesBirth = [&](const auto& entry) { return table[entry.second]; };
            if (neighbourhoods.size() < 2 || std::ranges::none_of(neighbourhoods, givesBirth)) continue;
            const std::size_t first = neighbourhoods.begin()->first;
            for (const auto& [leader, neighbourhood] : neighbourhoods) groups_.join(leader, first);
            joined = true;
        }
        return joined;
    }

    Topology topology_;
    Poller poller_;
    std::vector<NumberedCells> layers_;
    Groups groups_;
};

/// What one phase of an object does alone, in one orientation.
struct Behaviour {
    std::string apgcode;
    Repeat repeat;
    Rect box;  ///< as in a Trajectory
};

/// `bounds` are those of each phase in turn.
Rect glidingBox(std::span<const Rect> bounds, const Repeat& repeat) {
    Rect box;
    for (std::int64_t t = 0; t < std::ssize(bounds); ++t)
        box = box | bounds[t].moved(-distanceAfter(repeat, t));
    return box;
}

std::string apgcodePrefixOf(const Pattern& object, const Repeat& repeat) {
    if (repeat.shift != Point{}) return fmt::format("xq{}_", repeat.period);
    return repeat.period == 1 ? fmt::format("xs{}_", object.population())
                              : fmt::format("xp{}_", repeat.period);
}

Behaviour behaviourOf(const Rule& rule, const Pattern& object, bool oddGeneration, std::int64_t longestPeriod,
                      const Limits& limits) {
    const auto engine = makeCpuEngine({rule, {}}, {.threads = 1, .memory = limits.memory});
    engine->restore(object, oddGeneration ? 1 : 0, limits.memory);
    std::string best;
    std::vector<Rect> bounds;
    Pattern phase = object;
    for (std::int64_t period = 1; period <= longestPeriod && !phase.empty(); ++period) {
        bounds.push_back(phase.bounds());
        for (int turn = 0; turn < 8; ++turn) {
            limits.poll();
            phase = phase.transformed(turn == 4 ? Transform::FlipLeftRight : Transform::RotateClockwise);
            const std::string body = apgcodeBody(phase);
            if (best.empty() || std::pair(body.size(), body) < std::pair(best.size(), best)) best = body;
        }
        engine->advance(1, kNoDeadline);
        phase = engine->read(kEverywhere);
        const auto shift = shiftBetween(object, phase, engine->ruleAndGrid());
        if (!shift || (rule.alternates() && period % 2 == 1)) continue;
        const Repeat repeat{period, *shift};
        return {apgcodePrefixOf(object, repeat) + best, repeat, glidingBox(bounds, repeat)};
    }
    return {std::string(kPathological), {}, object.bounds()};
}

}  // namespace

std::vector<Pattern> phasesOf(const RuleAndGrid& ruleAndGrid, const Pattern& cells, bool oddGeneration,
                              std::int64_t count, const Limits& limits, std::uint64_t bytesPerCell) {
    constexpr double kEngineBytesPerByteOfBits = 3;  // two copies, and the tiles around them
    const auto engineBytesPerByte = static_cast<std::uint64_t>(
        kEngineBytesPerByteOfBits * vida::bytesPerCell(ruleAndGrid.rule) / kBytesPerCell);
    std::uint64_t held = 0;
    const auto hasRoomFor = [&](const Pattern& phase) {
        held += phase.bytes() + phase.population() * bytesPerCell;
        return held + engineBytesPerByte * phase.bytes() <= limits.memory;
    };
    if (!hasRoomFor(cells)) return {};

    // A board takes memory only where it has cells, so it is not refused for its size.
    const auto engine = makeCpuEngine(ruleAndGrid, {.threads = 1, .memory = UINT64_MAX});
    engine->restore(cells, oddGeneration ? 1 : 0, limits.memory);
    std::vector<Pattern> phases{cells};
    while (std::ssize(phases) < count) {
        limits.poll();
        engine->advance(1, kNoDeadline);
        Pattern phase = engine->read(kEverywhere);
        if (!hasRoomFor(phase)) break;
        phases.push_back(std::move(phase));
    }
    return phases;
}

std::vector<CensusEntry> takeCensus(const RuleAndGrid& ruleAndGrid, const Pattern& cells, bool oddGeneration,
                                    std::int64_t period, const Limits& limits,
                                    std::vector<Trajectories>* trajectories) {
    constexpr std::int64_t kLongestPeriod = 4096;
    const auto affordable =
        static_cast<std::int64_t>(kMostCellsInAllPhases / 2 / std::max<std::uint64_t>(cells.population(), 1));
    if (affordable < std::min<std::int64_t>(period, 4)) {
        limits.notify("no census was taken, since the pattern has too many cells");
        return {};
    }
    period = std::min({period, affordable, kLongestPeriod});

    // In the middle of two periods every spark is joined to its cause.
    const std::int64_t phaseCount = 2 * period + 1;
    const std::uint64_t bytesPerCell =
        kBytesPerCellOfPhase + ceilDiv<std::uint64_t>(kBytesAroundCell, phaseCount);
    const auto phases = phasesOf(ruleAndGrid, cells, oddGeneration, phaseCount, limits, bytesPerCell);
    if (std::ssize(phases) < phaseCount) {
        limits.notify("no census was taken, for lack of memory; try a higher --memory");
        return {};
    }
    Separator separator(ruleAndGrid, phases, oddGeneration, limits);
    const bool oddInMiddle = oddGeneration != (period % 2 == 1);

    Poller poller(limits);
    std::map<std::string, Behaviour> behavioursByShape;
    std::map<std::string, Trajectories> objectsByCode;
    for (auto& [leader, members] : separator.objectsAt(static_cast<std::size_t>(period))) {
        poller.tick();
        const auto [object, corner] = unwrapped(std::move(members), ruleAndGrid.topology);
        Behaviour& behaviour = behavioursByShape[apgcodeBody(object)];
        if (behaviour.apgcode.empty())
            behaviour = behaviourOf(ruleAndGrid.rule, object, oddInMiddle, period, limits);
        objectsByCode[behaviour.apgcode].push_back({behaviour.box.moved(corner), behaviour.repeat, period});
    }

    std::vector<CensusEntry> census;
    for (const auto& [code, objects] : objectsByCode) {
        const auto* named = std::ranges::find(kLifeNames, code, &decltype(kLifeNames)::value_type::first);
        const bool known = named != kLifeNames.end() && ruleAndGrid.rule.actsLike(Rule());
        census.push_back(
            {known ? std::optional<std::string>(named->second) : std::nullopt, code, objects.size()});
    }
    std::ranges::stable_sort(census, std::greater(), &CensusEntry::count);
    if (trajectories != nullptr) {
        for (const CensusEntry& entry : census)
            trajectories->push_back(std::move(objectsByCode[entry.apgcode]));
    }
    return census;
}

}  // namespace vida
