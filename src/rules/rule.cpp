#include "rules/rule.h"

#include <numeric>

#include "rules/table.h"

namespace vida {

Rule::Rule() {
    static const Rule life = parse("B3/S23");
    *this = life;
}

Rule::Rule(Definition definition) : definition_(std::make_shared<Definition>(std::move(definition))) {}

int Rule::states() const {
    if (isLifeLike()) return 2;
    return layered() != nullptr ? layered()->states : ranged() != nullptr ? ranged()->states : tree()->states;
}

Extent Rule::reach() const {
    return ranged() != nullptr ? ranged()->reach : Extent{1, 1};
}

bool Rule::hasMarks() const {
    using Kind = LayeredRule::Kind;
    return layered() != nullptr && (layered()->kind == Kind::History || layered()->kind == Kind::Super);
}

StateMap Rule::statesUnder(const Rule& other) const {
    StateMap map{};
    std::iota(map.begin(), map.end(), 0);
    for (int state = other.states(); state < kMostStates; ++state) map[state] = isLive(state) ? 1 : 0;
    return map;
}

bool Rule::alternates() const {
    if (isLifeLike()) return blinks(table());
    return ranged() != nullptr && ranged()->phases[0] != ranged()->phases[1];
}

bool Rule::actsLike(const Rule& other) const {
    if (definition_ == other.definition_) return true;
    if (definition_->family.index() != other.definition_->family.index()) return false;
    if (isLifeLike()) return table() == other.table();
    if (tree() != nullptr) return *tree() == *other.tree();
    return layered() != nullptr ? *layered() == *other.layered() : *ranged() == *other.ranged();
}

RuleTable Rule::storedTable(bool oddGeneration) const {
    return asStored(table(), oddGeneration);
}

bool Rule::isConway() const {
    return isLifeLike() && !alternates() && storedTable(false) == Rule().table();
}

Rule Rule::transposed() const {
    Definition turned = *definition_;
    turned.family =
        tabulate([&](unsigned neighbourhood) { return table()[transposedNeighbourhood(neighbourhood)]; });
    return Rule(std::move(turned));
}

}  // namespace vida
