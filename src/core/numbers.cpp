#include "core/numbers.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/text.h"

namespace vida {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

BigInt power(const BigInt& base, std::uint64_t exponent) {
    BigInt result;
    mpz_pow_ui(result.gmp(), base.gmp(), exponent);
    return result;
}

const BigInt& countLimit() {
    static const BigInt kLimit = power(10, kMostCountDigits);
    return kLimit;
}

/// Takes any sign from the front of `text`, and says whether it was a minus.
bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

/// A count past the limit comes out as some number past it, so that nothing vast is worked out.
std::optional<BigInt> parseUnlimitedCount(std::string_view text) {
    if (text.size() > kMostDigits && consistsOf(text, "0123456789")) return countLimit();
    const std::size_t mark = text.find_first_of("eE^");
    if (mark == std::string_view::npos) return parseDigits(text);
    if (text[mark] == '^') {
        const auto base = parseDigits(text.substr(0, mark));
        const auto exponent = parseDigits(text.substr(mark + 1));
        if (!base || !exponent) return std::nullopt;
        const int exponentPastLimit = bitWidth(countLimit()) / std::max(bitWidth(*base) - 1, 1) + 1;
        return power(*base, atMost(*exponent, exponentPastLimit));
    }
    const auto number = parseDecimal(text);
    if (!number || *number < 0 || number->denominator() != 1) return std::nullopt;
    return number->numerator();
}

/// Splits "1.5G" into 1.5 and "g". The number must be positive.
std::optional<std::pair<double, std::string>> parseWithUnit(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parseReal(text.substr(0, end));
    if (!number || *number <= 0) return std::nullopt;
    return std::pair{*number, toLower(trim(text.substr(end)))};
}

}  // namespace

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parseWhole<std::int64_t>(text);
}

std::optional<BigInt> parseDigits(std::string_view text) {
    if (text.empty() || text.size() > kMostDigits || !consistsOf(text, "0123456789")) return std::nullopt;
    return BigInt(std::string(text));
}

std::optional<BigInt> parseCount(std::string_view text) {
    const auto count = parseUnlimitedCount(text);
    return count < countLimit() ? count : std::nullopt;
}

bool passesCountLimit(std::string_view text) {
    return parseUnlimitedCount(text) >= countLimit();
}

std::optional<Rational> parseDecimal(std::string_view text) {
    const bool negative = takeSign(text);
    const std::size_t mark = text.find_first_of("eE");
    const std::string_view mantissa = text.substr(0, mark);
    std::string_view exponentText = mark == std::string_view::npos ? "0" : text.substr(mark + 1);
    const bool shrinks = takeSign(exponentText);
    const auto parts = split(mantissa, '.');
    const auto digits = parseDigits(without(mantissa, "."));
    const auto exponent = parseDigits(exponentText);
    if (parts.size() > 2 || !digits || !exponent) return std::nullopt;

    Rational number(*digits, power(10, parts.size() == 2 ? parts[1].size() : 0));
    const BigInt scale = power(10, atMost(*exponent, mantissa.size() + kMostCountDigits));
    if (shrinks) number /= scale;
    if (!shrinks) number *= scale;
    if (negative) number = -number;
    return number;
}

std::optional<Rational> parseFraction(std::string_view text) {
    const auto parsePart = [](std::string_view part) -> std::optional<Rational> {
        if (passesCountLimit(part)) return std::nullopt;
        if (const auto count = parseCount(part)) return Rational(*count);
        return parseDecimal(part);
    };
    const auto parts = split(text, '/');
    const auto top = parsePart(parts[0]);
    const auto bottom = parts.size() == 2 ? parsePart(parts[1]) : Rational(1);
    if (parts.size() > 2 || !top || !bottom || *top < 0 || *bottom <= 0) return std::nullopt;
    return *top / *bottom;
}

std::optional<double> parseReal(std::string_view text) {
    const auto parts = split(text, '/');
    const auto top = parseWhole<double>(parts[0]);
    const auto bottom = parts.size() == 2 ? parseWhole<double>(parts[1]) : 1.0;
    if (parts.size() > 2 || !top || !bottom || *bottom == 0) return std::nullopt;
    const double value = *top / *bottom;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> parseBytes(std::string_view text) {
    const auto parsed = parseWithUnit(text);
    if (!parsed) return std::nullopt;
    auto [bytes, unit] = *parsed;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        if (unit == prefix || unit == prefix + "b" || unit == prefix + "ib") {
            return bytes < 0x1p63 ? std::optional(static_cast<std::uint64_t>(bytes)) : std::nullopt;
        }
        bytes *= 1024;
    }
    return std::nullopt;
}

std::optional<Seconds> parseDuration(std::string_view text) {
    const auto parsed = parseWithUnit(text);
    if (!parsed || parsed->first > 1e6) return std::nullopt;
    for (const auto& [unit, seconds] : {std::pair{"ms", 1e-3}, {"s", 1.0}, {"m", 60.0}, {"h", 3600.0}}) {
        if (parsed->second == unit) return Seconds(parsed->first * seconds);
    }
    return std::nullopt;
}

std::string formatBytes(double bytes) {
    constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    for (; bytes >= 1000 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
    return fmt::format("{:.3g} {}", bytes, kUnits[unit]);
}

}  // namespace vida
