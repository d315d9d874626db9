#include "core/numbers.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/text.h"

namespace vida {
namespace {

constexpr int kMaxCountDigits = 1000;

template <typename Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<BigInt> power(const BigInt& base, std::string_view exponentText) {
    const auto exponent = parseInteger(exponentText);
    if (!exponent || *exponent < 0 || *exponent > 8 * kMaxCountDigits / std::max(1, bitWidth(base)))
        return {};
    BigInt result;
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), static_cast<std::uint64_t>(*exponent));
    return result;
}

std::optional<BigInt> parseScientific(std::string_view mantissa, std::string_view exponent) {
    const auto parts = split(mantissa, '.');
    const auto digits = parseDigits(without(mantissa, "."));
    const auto scale = power(10, exponent);
    const auto divisor = power(10, std::to_string(parts.size() == 2 ? parts[1].size() : 0));
    if (parts.size() > 2 || !digits || !scale || !divisor || *digits * *scale % *divisor != 0) return {};
    return BigInt(*digits * *scale / *divisor);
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
    if (text.empty() || text.size() > 100'000 || !consistsOf(text, "0123456789")) return std::nullopt;
    return BigInt(std::string(text), 10);
}

std::optional<BigInt> parseCount(std::string_view text) {
    const std::size_t mark = text.find_first_of("eE^");
    std::optional<BigInt> count = parseDigits(text.substr(0, mark));
    if (mark != std::string_view::npos) {
        if (text[mark] != '^') {
            count = parseScientific(text.substr(0, mark), text.substr(mark + 1));
        } else if (count) {
            count = power(*count, text.substr(mark + 1));
        }
    }
    if (count && count->get_str().size() > kMaxCountDigits) return std::nullopt;
    return count;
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
