#pragma once

#include <fmt/core.h>
#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>

#include "core/geometry.h"

namespace vida {

/// Generations and populations, which can pass 64 bits.
using BigInt = mpz_class;

/// A time that may lie between two generations.
using Generations = mpq_class;

/// Rounds down.
[[nodiscard]] inline BigInt wholePart(const Generations& time) {
    BigInt whole;
    mpz_fdiv_q(whole.get_mpz_t(), time.get_num_mpz_t(), time.get_den_mpz_t());
    return whole;
}

[[nodiscard]] BigInt toBig(Coord value);

/// The nearest value within ±2^126.
[[nodiscard]] Coord clampToCoord(const BigInt& value);

/// `value`, which is not negative, or `most` if that is less.
[[nodiscard]] inline std::uint64_t atMost(const BigInt& value, std::uint64_t most) {
    return value < most ? value.get_ui() : most;
}

[[nodiscard]] inline bool isOdd(const BigInt& value) {
    return mpz_tstbit(value.get_mpz_t(), 0) != 0;
}

/// The number of binary digits: 0 for 0.
[[nodiscard]] inline int bitWidth(const BigInt& value) {
    return value == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

[[nodiscard]] inline BigInt powerOfTwo(int exponent) {
    return BigInt(1) << static_cast<unsigned>(exponent);
}

/// `part` / `whole`, however large they are. `whole` is above 0.
[[nodiscard]] inline double shareOf(const BigInt& part, const BigInt& whole) {
    return mpq_class(part, whole).get_d();
}

/// For people: "1,234,567", or "1.23e+30" past 24 digits.
[[nodiscard]] std::string withCommas(const BigInt& value);

/// A rectangle of any size anywhere, for the bounds of patterns that have left the 64-bit range.
struct BigRect {
    BigInt x, y, width, height;

    [[nodiscard]] static BigRect from(const Rect& rect);
    /// The part within ±2^126. It lies in kEverywhere only if all of this does.
    [[nodiscard]] Rect clamped() const;
    bool operator==(const BigRect&) const = default;
};

}  // namespace vida

template <>
struct fmt::formatter<vida::BigInt> : fmt::formatter<fmt::string_view> {
    fmt::format_context::iterator format(const vida::BigInt& value, fmt::format_context& context) const;
};
