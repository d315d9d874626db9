// This is technology mapping, as for the lookup tables of an FPGA. A cut of a gate is a set of signals that
// decide its value. Each gate takes the cut of up to three with the least area flow: the gates behind the
// cut, each shared out among its readers.
#include "rules/ternary_circuit.h"

#include <algorithm>
#include <iterator>

namespace vida {
namespace {

using Cut = std::vector<Signal>;  ///< sorted

constexpr std::size_t kLargestCut = 3;

/// The cuts of a gate, from those of its inputs.
std::vector<Cut> joinCuts(const std::vector<Cut>& ofFirst, const std::vector<Cut>& ofSecond) {
    std::vector<Cut> cuts;
    for (const Cut& first : ofFirst) {
        for (const Cut& second : ofSecond) {
            Cut both;
            std::ranges::set_union(first, second, std::back_inserter(both));
            const bool isNew = std::ranges::find(cuts, both) == cuts.end();
            if (both.size() <= kLargestCut && isNew) cuts.push_back(both);
        }
    }
    return cuts;
}

/// The cut that each gate takes, by its signal.
std::vector<Cut> chooseCuts(const Circuit& circuit) {
    const std::size_t signals = Circuit::kInputs + circuit.gates.size();
    std::vector<int> readers(signals);
    for (const Gate& gate : circuit.gates) {
        ++readers[gate.first];
        ++readers[gate.second];
    }
    std::vector<double> areaFlow(signals);
    const auto flowThrough = [&](const Cut& cut) {
        double flow = 1;
        for (const Signal signal : cut) flow += areaFlow[signal] / readers[signal];
        return flow;
    };
    std::vector<std::vector<Cut>> cuts(signals);
    std::vector<Cut> chosen(signals);
    for (std::size_t signal = 0; signal < signals; ++signal) {
        if (signal >= Circuit::kInputs) {
            const Gate& gate = circuit.gates[signal - Circuit::kInputs];
            cuts[signal] = joinCuts(cuts[gate.first], cuts[gate.second]);
            chosen[signal] = std::ranges::min(cuts[signal], {}, flowThrough);
            areaFlow[signal] = flowThrough(chosen[signal]);
        }
        cuts[signal].push_back({static_cast<Signal>(signal)});
    }
    return chosen;
}

std::uint8_t tableOf(const Circuit& circuit, Signal signal, const Cut& cut) {
    if (const auto input = std::ranges::find(cut, signal); input != cut.end())
        return TernaryGate::kInputTables[input - cut.begin()];
    const Gate& gate = circuit.gates[signal - Circuit::kInputs];
    return applyGate(gate.kind, tableOf(circuit, gate.first, cut), tableOf(circuit, gate.second, cut));
}

}  // namespace

TernaryGate TernaryGate::swapped(int first, int second) const {
    TernaryGate gate{result, inputs};
    std::swap(gate.inputs[first], gate.inputs[second]);
    std::array columns = kInputTables;
    std::swap(columns[first], columns[second]);
    for (int row = 0; row < 8; ++row) {
        int oldRow = 0;
        for (const std::uint8_t column : columns) oldRow = oldRow << 1 | (column >> row & 1);
        gate.table |= (table >> oldRow & 1) << row;
    }
    return gate;
}

std::vector<TernaryGate> fuseGates(const Circuit& circuit) {
    const std::vector<Cut> cuts = chooseCuts(circuit);
    std::vector<bool> isNeeded(cuts.size());
    isNeeded.back() = true;
    std::vector<TernaryGate> gates;
    for (auto signal = static_cast<Signal>(cuts.size() - 1); signal >= Circuit::kInputs; --signal) {
        if (!isNeeded[signal]) continue;
        Cut cut = cuts[signal];
        for (const Signal input : cut) isNeeded[input] = true;
        cut.resize(kLargestCut, cut.back());
        gates.push_back({signal, {cut[0], cut[1], cut[2]}, tableOf(circuit, signal, cut)});
    }
    std::ranges::reverse(gates);
    return gates;
}

}  // namespace vida
