#pragma once

#include "engine/cpu/column.h"
#include "rules/circuit.h"

namespace vida {

/// A kernel for any machine. It runs the circuit a gate at a time, on many rows at once.
[[nodiscard]] ColumnKernel interpretCircuit(const Circuit& circuit, ColumnLayout layout);

}  // namespace vida
