#pragma once

#include <string_view>

#include "rules/range_rule.h"
#include "rules/state_style.h"

namespace vida {

inline constexpr int kWidestRange = 500;

/// What the N of a Larger than Life rule says.
struct RangeShape {
    Extent reach;
    std::vector<std::int32_t> weights;  ///< as in a RangeRule
    Lattice lattice = Lattice::Square;
    bool isWeighted = false;  ///< each weight is written out, so M adds nothing
};

/// `text` follows the N, in lower case. Throws InputError, which says what "it", the rule, has wrong.
[[nodiscard]] RangeShape parseRangeShape(std::string_view text, int range);

/// The value of a hexadecimal digit in lower case. It throws as above.
[[nodiscard]] int hexDigitValue(char digit);

}  // namespace vida
