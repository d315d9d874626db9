#pragma once

#include "engine/cpu/cpu_rule.h"
#include "engine/hashlife/bit_leaf.h"

namespace vida {

/// Steps the smallest squares under a Life-like rule, which must not alternate.
class BitStepper {
public:
    /// As middleAfter(). A null rule is Conway's.
    using Kernel = BitLeaf (*)(const std::array<const BitLeaf*, 4>& quadrants, int generations,
                               const ColumnKernel* rule);

    explicit BitStepper(const Rule& rule);

    /// The middle of a square of four leaves, after at most half as many generations as a leaf is wide.
    [[nodiscard]] BitLeaf middleAfter(const std::array<const BitLeaf*, 4>& quadrants, int generations) const {
        return kernel_(quadrants, generations, rule_.kernel(/*oddGeneration=*/false));
    }

private:
    CpuRule rule_;
    Kernel kernel_;  ///< for this machine's vector instructions
};

}  // namespace vida
