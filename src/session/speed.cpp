#include "session/speed.h"

#include <algorithm>
#include <array>

namespace vida {
namespace {

/// The speeds below one step a frame, in steps a second.
constexpr std::array kSlowSpeeds{1, 2, 4, 8, 15, 30};

/// Doubling stops at a step of 2 to this power.
constexpr int kLargestDoubling = 200;

}  // namespace

Speed Speed::faster() const {
    if (!perSecond) return {std::min<BigInt>(2 * step, powerOfTwo(kLargestDoubling))};
    const auto* next = std::ranges::upper_bound(kSlowSpeeds, *perSecond);
    if (next == kSlowSpeeds.end()) return {};
    return {1, *next};
}

Speed Speed::slower() const {
    if (step > 1) return {step / 2};
    if (!perSecond) return {1, kSlowSpeeds.back()};
    if (*perSecond <= kSlowSpeeds.front()) return *this;
    return {1, *std::prev(std::ranges::lower_bound(kSlowSpeeds, *perSecond))};
}

std::string Speed::name() const {
    constexpr int kLeastAsPower = 1 << 20;
    if (perSecond) return fmt::format("{} a second", *perSecond);
    const int exponent = bitWidth(step) - 1;
    if (step >= kLeastAsPower && step == powerOfTwo(exponent)) return fmt::format("2^{} a frame", exponent);
    return withCommas(step) + " a frame";
}

}  // namespace vida
