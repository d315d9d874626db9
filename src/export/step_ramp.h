#pragma once

#include <gmpxx.h>

#include "core/rational.h"

namespace vida {

/// Time whose step is multiplied by the same factor from each frame to the next.
class StepRamp {
public:
    /// `first` follows the first frame, and `last` leads to the last of `frames`. Both are above 0.
    StepRamp(const Generations& first, const Generations& last, std::int64_t frames);

    /// Since the first frame, to 2^-20 of a generation, so that a whole number comes out whole.
    [[nodiscard]] Generations timeAt(std::int64_t frame) const;

private:
    mp_bitcnt_t precision_;
    Generations first_;
    mpf_class factor_;
};

}  // namespace vida
