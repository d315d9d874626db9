#pragma once

#include <fmt/core.h>
#include <gmp.h>

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "core/geometry.h"

namespace vida {

/// Generations and populations, which can pass 64 bits. GMP does the arithmetic. Its own class takes and
/// gives only `long`, which is not `int64_t` on macOS and has 32 bits on Windows; this one is the same
/// everywhere.
class BigInt {
public:
    BigInt() { mpz_init(value_); }
    BigInt(std::integral auto value) : BigInt() { set(value); }  // NOLINT(google-explicit-constructor)
    /// Rounds toward 0. It must be finite.
    explicit BigInt(double value) { mpz_init_set_d(value_, value); }
    explicit BigInt(mpz_srcptr value) { mpz_init_set(value_, value); }
    /// Decimal digits, perhaps after a minus. Throws std::invalid_argument.
    explicit BigInt(const std::string& digits);

    BigInt(const BigInt& from) : BigInt(from.value_) {}
    BigInt(BigInt&& from) noexcept : BigInt() { mpz_swap(value_, from.value_); }
    BigInt& operator=(const BigInt& from) {
        if (this != &from) mpz_set(value_, from.value_);
        return *this;
    }
    BigInt& operator=(BigInt&& from) noexcept {
        mpz_swap(value_, from.value_);
        return *this;
    }
    ~BigInt() { mpz_clear(value_); }

    [[nodiscard]] mpz_srcptr gmp() const { return value_; }
    [[nodiscard]] mpz_ptr gmp() { return value_; }

    [[nodiscard]] bool fitsInt64() const { return *this >= INT64_MIN && *this <= INT64_MAX; }
    /// For a value that fits.
    [[nodiscard]] std::int64_t toInt64() const {
        return static_cast<std::int64_t>(mpz_sgn(value_) < 0 ? -toUint64() : toUint64());
    }
    /// The lowest 64 bits of its size.
    [[nodiscard]] std::uint64_t toUint64() const { return mpz_getlimbn(value_, 0); }
    /// Rounds toward 0.
    [[nodiscard]] double toDouble() const { return mpz_get_d(value_); }
    [[nodiscard]] std::string toString() const;

    // As with the built-in integers, division rounds toward 0 and >> rounds down.
    BigInt& operator+=(const BigInt& other) { return apply(mpz_add, other); }
    BigInt& operator-=(const BigInt& other) { return apply(mpz_sub, other); }
    BigInt& operator*=(const BigInt& other) { return apply(mpz_mul, other); }
    BigInt& operator/=(const BigInt& other) { return apply(mpz_tdiv_q, other); }
    BigInt& operator%=(const BigInt& other) { return apply(mpz_tdiv_r, other); }
    friend BigInt operator+(BigInt first, const BigInt& second) { return std::move(first += second); }
    friend BigInt operator-(BigInt first, const BigInt& second) { return std::move(first -= second); }
    friend BigInt operator*(BigInt first, const BigInt& second) { return std::move(first *= second); }
    friend BigInt operator/(BigInt first, const BigInt& second) { return std::move(first /= second); }
    friend BigInt operator%(BigInt first, const BigInt& second) { return std::move(first %= second); }
    BigInt& operator++() { return *this += 1; }
    BigInt& operator--() { return *this -= 1; }
    friend BigInt operator-(const BigInt& value) { return 0 - value; }
    friend BigInt operator<<(BigInt value, int bits) {
        mpz_mul_2exp(value.value_, value.value_, bits);
        return value;
    }
    friend BigInt operator>>(BigInt value, int bits) {
        mpz_fdiv_q_2exp(value.value_, value.value_, bits);
        return value;
    }

    bool operator==(const BigInt& other) const { return mpz_cmp(value_, other.value_) == 0; }
    std::strong_ordering operator<=>(const BigInt& other) const {
        return mpz_cmp(value_, other.value_) <=> 0;
    }
    // These allocate nothing.
    bool operator==(std::integral auto other) const { return compare(other) == 0; }
    std::strong_ordering operator<=>(std::integral auto other) const { return compare(other) <=> 0; }

private:
    static_assert(GMP_NUMB_BITS == 64);

    void set(Coord value);
    [[nodiscard]] int compare(Coord other) const;

    BigInt& apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const BigInt& other) {
        operation(value_, value_, other.value_);
        return *this;
    }

    mpz_t value_;
};

[[nodiscard]] inline BigInt abs(const BigInt& value) {
    return value < 0 ? -value : value;
}

/// The nearest value within ±2^126.
[[nodiscard]] Coord clampToCoord(const BigInt& value);

/// `value`, which is not negative, or `most` if that is less.
[[nodiscard]] inline std::uint64_t atMost(const BigInt& value, std::uint64_t most) {
    return value < most ? value.toUint64() : most;
}

[[nodiscard]] inline bool isOdd(const BigInt& value) {
    return mpz_tstbit(value.gmp(), 0) != 0;
}

/// The number of binary digits: 0 for 0.
[[nodiscard]] inline int bitWidth(const BigInt& value) {
    return value == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value.gmp(), 2));
}

/// How often 2 divides it. It is not 0.
[[nodiscard]] inline int trailingZeros(const BigInt& value) {
    return static_cast<int>(mpz_scan1(value.gmp(), 0));
}

[[nodiscard]] inline BigInt powerOfTwo(int exponent) {
    return BigInt(1) << exponent;
}

/// `part` / `whole`, however large they are. `whole` is above 0.
[[nodiscard]] double shareOf(const BigInt& part, const BigInt& whole);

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
