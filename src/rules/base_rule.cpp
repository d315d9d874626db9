#include "rules/base_rule.h"

namespace vida {

Rule baseRuleOf(const Rule& rule) {
    // Without its suffix, a hexagonal MAP counts through its cells in another order.
    const RuleTable& base = rule.layered()->base;
    const Rule named = Rule::parse(splitSuffix(rule.name()).base);
    return named.storedTable(false) == base ? named : Rule::fromTable(base);
}

}  // namespace vida
