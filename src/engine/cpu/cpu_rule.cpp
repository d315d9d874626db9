#include "engine/cpu/cpu_rule.h"

#include "engine/cpu/column_assembler.h"
#include "engine/cpu/column_interpreter.h"

namespace vida {

CpuRule::CpuRule(const CompiledRule& rule, ColumnLayout layout) {
    for (const Circuit& phase : rule.phases) {
        const std::optional<ColumnKernel> assembled = assembleCircuit(phase, layout);
        kernels_.push_back(assembled ? *assembled : interpretCircuit(phase, layout));
    }
}

}  // namespace vida
