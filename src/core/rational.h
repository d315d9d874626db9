#pragma once

#include "core/big_int.h"

namespace vida {

/// An exact fraction, in its lowest terms. It stands to GMP's as BigInt does.
class Rational {
public:
    Rational() { mpq_init(value_); }
    // NOLINTBEGIN(google-explicit-constructor)
    Rational(const BigInt& whole) : Rational() { mpq_set_z(value_, whole.gmp()); }
    Rational(std::integral auto whole) : Rational(BigInt(whole)) {}
    // NOLINTEND(google-explicit-constructor)
    /// The denominator is not 0.
    Rational(const BigInt& numerator, const BigInt& denominator) : Rational(numerator) {
        *this /= denominator;
    }
    /// It must be finite.
    explicit Rational(double value) : Rational() { mpq_set_d(value_, value); }

    Rational(const Rational& from) : Rational() { mpq_set(value_, from.value_); }
    Rational(Rational&& from) noexcept : Rational() { mpq_swap(value_, from.value_); }
    Rational& operator=(Rational from) noexcept {
        mpq_swap(value_, from.value_);
        return *this;
    }
    ~Rational() { mpq_clear(value_); }

    [[nodiscard]] mpq_srcptr gmp() const { return value_; }

    [[nodiscard]] BigInt numerator() const { return BigInt(mpq_numref(value_)); }
    [[nodiscard]] BigInt denominator() const { return BigInt(mpq_denref(value_)); }
    /// Rounds toward 0.
    [[nodiscard]] double toDouble() const { return mpq_get_d(value_); }
    /// "3", or "1/12".
    [[nodiscard]] std::string toString() const {
        return numerator().toString() + (denominator() == 1 ? "" : '/' + denominator().toString());
    }

    Rational& operator+=(const Rational& other) { return apply(mpq_add, other); }
    Rational& operator-=(const Rational& other) { return apply(mpq_sub, other); }
    Rational& operator*=(const Rational& other) { return apply(mpq_mul, other); }
    Rational& operator/=(const Rational& other) { return apply(mpq_div, other); }
    friend Rational operator+(Rational first, const Rational& second) { return std::move(first += second); }
    friend Rational operator-(Rational first, const Rational& second) { return std::move(first -= second); }
    friend Rational operator*(Rational first, const Rational& second) { return std::move(first *= second); }
    friend Rational operator/(Rational first, const Rational& second) { return std::move(first /= second); }
    friend Rational operator-(const Rational& value) { return 0 - value; }

    friend bool operator==(const Rational& first, const Rational& second) {
        return mpq_equal(first.value_, second.value_) != 0;
    }
    friend std::strong_ordering operator<=>(const Rational& first, const Rational& second) {
        return mpq_cmp(first.value_, second.value_) <=> 0;
    }

private:
    Rational& apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), const Rational& other) {
        operation(value_, value_, other.value_);
        return *this;
    }

    mpq_t value_;
};

/// A time that may lie between two generations.
using Generations = Rational;

/// Rounds down.
[[nodiscard]] inline BigInt wholePart(const Rational& value) {
    BigInt whole;
    mpz_fdiv_q(whole.gmp(), mpq_numref(value.gmp()), mpq_denref(value.gmp()));
    return whole;
}

}  // namespace vida
