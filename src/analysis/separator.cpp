#include "analysis/separator.h"

#include <algorithm>
#include <map>

namespace vida {

std::uint64_t Separator::bytesPerCell(std::int64_t phases) {
    constexpr std::uint64_t kForCell = 100;
    constexpr std::uint64_t kAroundCell = 550;  // for one phase at a time
    return kForCell + ceilDiv<std::uint64_t>(kAroundCell, phases);
}

template <typename Visit>
void Separator::forEachAround(const NumberedCells& layer, Point cell, Visit visit) const {
    for (const auto& [offset, bit] : geometry_.neighbourhood) {
        const auto seen = ruleAndGrid_.topology.cellSeenAt(cell + offset);
        const auto found = seen ? layer.find(*seen) : layer.end();
        if (found != layer.end()) visit(found->second, bit);
    }
}

Separator::Separator(const RuleAndGrid& ruleAndGrid, const RuleGeometry& geometry,
                     std::span<const Pattern> phases, bool oddGeneration, const Limits& limits)
    : ruleAndGrid_(ruleAndGrid), geometry_(geometry), oddGeneration_(oddGeneration), poller_(limits) {
    const Point anchor = ruleAndGrid.topology.anchor();
    for (const Pattern& phase : phases) {
        NumberedCells& layer = layers_.emplace_back();
        phase.forEachCell([&](Point cell) {
            poller_.tick();
            layer[cell - anchor] = groups_.add();
        });
    }
    joinTouching();
    joinThoseThatHinderBirths();
}

void Separator::closeCycle(Point shift) {
    for (const auto& [cell, number] : layers_.front()) {
        poller_.tick();
        groups_.join(number,
                     layers_.back().at(ruleAndGrid_.topology.cellSeenAt(cell + shift).value_or(cell)));
    }
    joinThoseThatHinderBirths();
}

std::vector<std::vector<Point>> Separator::objectsAt(std::size_t phase) {
    std::vector<std::vector<Point>> objects;
    std::unordered_map<std::size_t, std::size_t> objectOfGroup;
    for (const auto& [cell, number] : layers_[phase]) {
        poller_.tick();
        const auto [object, isNew] = objectOfGroup.try_emplace(groups_.leaderOf(number), objects.size());
        if (isNew) objects.emplace_back();
        objects[object->second].push_back(cell);
    }
    return objects;
}

/// Joins each cell to its neighbours, and to those that it came from.
void Separator::joinTouching() {
    for (std::size_t t = 0; t < layers_.size(); ++t) {
        for (const auto& entry : layers_[t]) {
            poller_.tick();
            const auto join = [&](std::size_t other, unsigned /*bit*/) { groups_.join(entry.second, other); };
            forEachAround(layers_[t], entry.first, join);
            if (t > 0) forEachAround(layers_[t - 1], entry.first, join);
        }
    }
}

/// A crowd of two must be joined. A larger one may not need all its members, so it waits until no pair is
/// left. A round's crowds are all found before any is joined, so their order does not matter.
void Separator::joinThoseThatHinderBirths() {
    const auto isPair = [](const Crowd& crowd) { return crowd.size() == 2; };
    for (;;) {
        std::vector<Crowd> crowds;
        for (std::size_t t = 0; t + 1 < layers_.size(); ++t) findCrowds(t, crowds);
        if (crowds.empty()) return;
        const bool hasPairs = std::ranges::any_of(crowds, isPair);
        for (const Crowd& crowd : crowds) {
            if (hasPairs && !isPair(crowd)) continue;
            for (const std::size_t member : crowd) groups_.join(member, crowd.front());
        }
    }
}

void Separator::findCrowds(std::size_t phase, std::vector<Crowd>& crowds) {
    const NumberedCells& layer = layers_[phase];
    const RuleTable table = ruleAndGrid_.rule.storedTable(oddGeneration_ != (phase % 2 == 1));

    struct Sighting {
        std::size_t leader;
        bool isShared = false;
    };
    std::unordered_map<Point, Sighting, PointHash> sightings;  // of objects, by the cells around them
    for (const auto& [cell, number] : layer) {
        poller_.tick();
        const std::size_t leader = groups_.leaderOf(number);
        for (const NeighbourCell& neighbour : geometry_.neighbourhood) {
            const auto seen = ruleAndGrid_.topology.cellSeenAt(cell + neighbour.offset);
            if (!seen) continue;
            Sighting& sighting = sightings.try_emplace(*seen, Sighting{leader}).first->second;
            sighting.isShared |= sighting.leader != leader;
        }
    }
    for (const auto& [cell, sighting] : sightings) {
        poller_.tick();
        if (!sighting.isShared) continue;
        std::map<std::size_t, unsigned> neighbourhoods;  // as each object alone would make it
        forEachAround(layer, cell, [&](std::size_t number, unsigned bit) {
            neighbourhoods[groups_.leaderOf(number)] |= bit;
        });
        const auto givesBirth = [&](const auto& entry) { return table[entry.second]; };
        if (neighbourhoods.size() < 2 || std::ranges::none_of(neighbourhoods, givesBirth)) continue;
        Crowd& crowd = crowds.emplace_back();
        for (const auto& [leader, neighbourhood] : neighbourhoods) crowd.push_back(leader);
    }
}

}  // namespace vida
