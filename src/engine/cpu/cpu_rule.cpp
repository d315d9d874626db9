#include "engine/cpu/cpu_rule.h"

namespace vida {
namespace {

GateSchedule allocateRegisters(const Circuit& circuit) {
    std::vector<std::size_t> lastUse(Circuit::kInputs + circuit.gates.size());
    for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
        lastUse[circuit.gates[i].first] = i;
        lastUse[circuit.gates[i].second] = i;
    }
    GateSchedule schedule;
    std::vector<Signal> home(lastUse.size());
    std::vector<Signal> spare;
    for (Signal input = 0; input < Circuit::kInputs; ++input) home[input] = input;
    for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
        const auto [kind, first, second] = circuit.gates[i];
        if (first >= Circuit::kInputs && lastUse[first] == i) spare.push_back(home[first]);
        if (second >= Circuit::kInputs && lastUse[second] == i && second != first)
            spare.push_back(home[second]);
        if (spare.empty()) spare.push_back(schedule.registers++);
        home[Circuit::kInputs + i] = spare.back();
        schedule.steps.push_back({{kind, home[first], home[second]}, spare.back()});
        spare.pop_back();
    }
    return schedule;
}

}  // namespace

CpuRule::CpuRule(const CompiledRule& rule) {
    for (const Circuit& phase : rule.phases) schedules_.push_back(allocateRegisters(phase));
}

}  // namespace vida
