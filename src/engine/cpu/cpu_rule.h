#pragma once

#include <vector>

#include "engine/cpu/column.h"
#include "rules/compiled_rule.h"

namespace vida {

/// A rule made ready for one of the CPU's kernels.
class CpuRule {
public:
    CpuRule(const CompiledRule& rule, ColumnLayout layout);

    /// Null for Conway's Life, which is compiled in.
    [[nodiscard]] const ColumnKernel* kernel(bool oddGeneration) const {
        if (kernels_.empty()) return nullptr;
        return oddGeneration ? &kernels_.back() : &kernels_.front();
    }

private:
    std::vector<ColumnKernel> kernels_;  ///< one for each of the rule's phases
};

}  // namespace vida
