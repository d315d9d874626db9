#include "rules/compiled_rule.h"

namespace vida {

CompiledRule::CompiledRule(const Rule& rule) : isConway(rule.isConway()) {
    if (isConway) return;
    phases.push_back(Circuit::compile(rule.storedTable(/*oddGeneration=*/false)));
    if (rule.alternates()) phases.push_back(Circuit::compile(rule.storedTable(/*oddGeneration=*/true)));
}

}  // namespace vida
