#include "engine/cpu/step_buffer.h"

namespace vida {
namespace {

CpuRule::Program allocateRegisters(const Circuit& circuit) {
    std::vector<std::size_t> lastUse(Circuit::kInputs + circuit.gates.size());
    for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
        lastUse[circuit.gates[i].first] = lastUse[circuit.gates[i].second] = i;
    }
    CpuRule::Program program;
    std::vector<Signal> home(lastUse.size());
    std::vector<Signal> spare;
    for (Signal input = 0; input < Circuit::kInputs; ++input) home[input] = input;
    for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
        const auto [kind, first, second] = circuit.gates[i];
        if (first >= Circuit::kInputs && lastUse[first] == i) spare.push_back(home[first]);
        if (second >= Circuit::kInputs && lastUse[second] == i && second != first)
            spare.push_back(home[second]);
        if (spare.empty()) spare.push_back(program.registers++);
        home[Circuit::kInputs + i] = spare.back();
        program.steps.push_back({{kind, home[first], home[second]}, spare.back()});
        spare.pop_back();
    }
    return program;
}

}  // namespace

CpuRule::CpuRule(const Rule& rule) {
    if (!rule.alternates() && rule.storedTable(false) == Rule().table()) return;
    programs_.push_back(allocateRegisters(Circuit::compile(rule.storedTable(false))));
    if (rule.alternates()) programs_.push_back(allocateRegisters(Circuit::compile(rule.storedTable(true))));
}

}  // namespace vida
