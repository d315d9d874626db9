#include "session/brief_numbers.h"

#include <fmt/format.h>

#include <cmath>

namespace vida {
namespace {

constexpr std::size_t kUsualDigits = 3;
constexpr std::size_t kMostBriefDigits = 7;

/// Digits past the first `digits` are cut off.
std::string withDigits(const BigInt& count, std::size_t digits) {
    constexpr std::size_t kDigitsInGroup = 3;
    constexpr std::size_t kGroupsInMillion = 2;
    constexpr std::string_view kUnits = "MBT";
    const std::string all = count.toString();
    const std::size_t exponent = all.size() - 1;
    const std::size_t groups = exponent / kDigitsInGroup;
    if (groups < kGroupsInMillion) return withCommas(count);

    const std::size_t unit = groups - kGroupsInMillion;
    const bool hasUnit = unit < kUnits.size();
    const std::size_t wholeDigits = hasUnit ? exponent % kDigitsInGroup + 1 : 1;
    std::string brief = all.substr(0, wholeDigits) + "." + all.substr(wholeDigits, digits - wholeDigits);
    while (brief.ends_with('0')) brief.pop_back();
    if (brief.ends_with('.')) brief.pop_back();
    return hasUnit ? brief + kUnits[unit] : fmt::format("{}e{}", brief, exponent);
}

}  // namespace

std::string briefCount(const BigInt& count) {
    return withDigits(count, kUsualDigits);
}

std::string briefRange(const BigInt& least, const BigInt& most) {
    for (std::size_t digits = kUsualDigits; digits <= kMostBriefDigits; ++digits) {
        const std::string low = withDigits(least, digits);
        const std::string high = withDigits(most, digits);
        if (low != high) return fmt::format("{} to {}", low, high);
    }
    return briefCount(most);
}

std::string spellZoom(double zoom) {
    constexpr double kLeastWithoutTenths = 9.95;
    constexpr double kLeastAsPower = 9999.5;
    constexpr double kLeastAsMultiple = 0.96;
    const bool isNear = zoom >= kLeastAsMultiple;
    const double ratio = isNear ? zoom : 1 / zoom;
    std::string number = fmt::format("{:.2g}", ratio);
    if (ratio >= kLeastWithoutTenths) number = fmt::format("{:.0f}", ratio);
    if (ratio >= kLeastAsPower) number = fmt::format("2^{:.0f}", std::log2(ratio));
    return fmt::format("{}{}\u00d7", isNear ? "" : "1/", number);
}

}  // namespace vida
