#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/clock.h"
#include "core/rational.h"

// The strict number parsers. Each takes the whole text or gives nothing.
namespace vida {

inline constexpr int kMostDigits = 100'000;
inline constexpr int kMostCountDigits = 1000;

/// Decimal, with an optional sign.
[[nodiscard]] std::optional<std::int64_t> parseInteger(std::string_view text);

/// Decimal digits, as many as kMostDigits.
[[nodiscard]] std::optional<BigInt> parseDigits(std::string_view text);

/// A whole number that is not negative: "1000", "1e9", "2.5e6" or "2^40". At most kMostCountDigits.
[[nodiscard]] std::optional<BigInt> parseCount(std::string_view text);

/// Whether parseCount() refuses the text only for its size.
[[nodiscard]] bool passesCountLimit(std::string_view text);

/// "-12", "3.5" or "3.5E+00", exactly. Past kMostCountDigits either side of the point, it is only as large
/// or as small as that.
[[nodiscard]] std::optional<Rational> parseDecimal(std::string_view text);

/// A count or a decimal that is not negative, or one over another: "2^40", "0.25" or "1/12", exactly.
[[nodiscard]] std::optional<Rational> parseFraction(std::string_view text);

/// A finite number: "0.35", "1e-3" or "1/4".
[[nodiscard]] std::optional<double> parseReal(std::string_view text);

/// "512M" or "1.5G", in powers of 1024.
[[nodiscard]] std::optional<std::uint64_t> parseBytes(std::string_view text);

/// "500ms", "30s", "10m" or "2h".
[[nodiscard]] std::optional<Seconds> parseDuration(std::string_view text);

[[nodiscard]] std::string formatBytes(double bytes);

}  // namespace vida
