#pragma once

#include <vector>

#include "rules/compiled_rule.h"

namespace vida {

/// A circuit whose signals are renamed to a few registers, which then stay in the first-level cache.
struct GateSchedule {
    struct Step {
        Gate gate;
        Signal result;
    };
    std::vector<Step> steps;
    Signal registers = Circuit::kInputs;
};

/// A rule made ready for the CPU's kernel.
class CpuRule {
public:
    explicit CpuRule(const CompiledRule& rule);

    /// Null for Conway's Life, which is compiled in.
    [[nodiscard]] const GateSchedule* schedule(bool oddGeneration) const {
        return schedules_.empty() ? nullptr : &schedules_[oddGeneration ? schedules_.size() - 1 : 0];
    }

private:
    std::vector<GateSchedule> schedules_;  ///< one for each of the rule's phases
};

}  // namespace vida
