#pragma once

#include <optional>

#include "engine/cpu/column.h"
#include "rules/circuit.h"

namespace vida {

/// Turns a circuit into machine code. Gives nothing unless the machine has AVX2 or AVX-512, and lets a
/// program run code that it has written.
[[nodiscard]] std::optional<ColumnKernel> assembleCircuit(const Circuit& circuit, ColumnLayout layout);

}  // namespace vida
