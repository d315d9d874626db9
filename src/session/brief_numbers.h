#pragma once

#include <string>

#include "core/big_int.h"

namespace vida {

/// A count in little room: "12,345", "1.23M", "1.3B", "2T" or "4.1e18".
[[nodiscard]] std::string briefCount(const BigInt& count);

/// "36 to 1.3B", with as many digits as tell the two apart: "1.2341M to 1.2347M".
[[nodiscard]] std::string briefRange(const BigInt& least, const BigInt& most);

/// Pixels a cell, such as "16×", "1.4×", "1/8×" or "1/2^30×".
[[nodiscard]] std::string spellZoom(double zoom);

}  // namespace vida
