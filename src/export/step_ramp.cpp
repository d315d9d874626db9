#include "export/step_ramp.h"

#include <cmath>

namespace vida {
namespace {

constexpr int kFractionBits = 20;

/// For the fraction, for the sum of many frames, and for what cancels where the factor is near 1.
constexpr int kSpareBits = 192;

mp_bitcnt_t bitsOf(const Generations& step) {
    return bitWidth(step.numerator()) + bitWidth(step.denominator());
}

mpf_class toFloat(const Rational& value, mp_bitcnt_t precision) {
    mpf_class result(0, precision);
    mpf_set_q(result.get_mpf_t(), value.gmp());
    return result;
}

mpf_class raised(const mpf_class& base, std::int64_t exponent) {
    mpf_class result(0, base.get_prec());
    mpf_pow_ui(result.get_mpf_t(), base.get_mpf_t(), exponent);
    return result;
}

/// By Newton's method, from a guess in doubles. Each round doubles the digits that are right.
mpf_class rootOf(const mpf_class& value, std::int64_t degree) {
    long exponent = 0;
    const double mantissa = mpf_get_d_2exp(&exponent, value.get_mpf_t());
    const double doublings =
        (std::log2(mantissa) + static_cast<double>(exponent)) / static_cast<double>(degree);
    const auto wholeDoublings = static_cast<std::int64_t>(doublings);
    const mpf_class base(wholeDoublings < 0 ? 0.5 : 2, value.get_prec());
    mpf_class root = raised(base, std::abs(wholeDoublings));
    root *= std::exp2(doublings - static_cast<double>(wholeDoublings));

    constexpr mp_bitcnt_t kBitsGuessed = 16;
    for (mp_bitcnt_t right = kBitsGuessed; right < value.get_prec(); right *= 2)
        root += root * (value / raised(root, degree) - 1) / static_cast<double>(degree);
    return root;
}

}  // namespace

StepRamp::StepRamp(const Generations& first, const Generations& last, std::int64_t frames)
    : precision_(bitsOf(first) + bitsOf(last) + kSpareBits), first_(first), factor_(1, precision_) {
    const std::int64_t changes = frames - 2;
    if (changes > 0 && first != last) factor_ = rootOf(toFloat(last / first, precision_), changes);
}

Generations StepRamp::timeAt(std::int64_t frame) const {
    if (factor_ == 1) return first_ * frame;
    const BigInt ticksPerGeneration = powerOfTwo(kFractionBits);
    mpf_class ticks = toFloat(first_ * ticksPerGeneration, precision_);
    ticks *= (raised(factor_, frame) - 1) / (factor_ - 1);
    const mpz_class nearest(ticks + 0.5);
    return {BigInt(nearest.get_mpz_t()), ticksPerGeneration};
}

}  // namespace vida
