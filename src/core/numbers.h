#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/big_int.h"
#include "core/clock.h"

// The strict number parsers. Each takes the whole text or gives nothing.
namespace vida {

/// Decimal, with an optional sign.
[[nodiscard]] std::optional<std::int64_t> parseInteger(std::string_view text);

/// Decimal digits, as many as 100,000 of them.
[[nodiscard]] std::optional<BigInt> parseDigits(std::string_view text);

/// A whole number that is not negative: "1000", "1e9", "2.5e6" or "2^40". At most 1000 digits.
[[nodiscard]] std::optional<BigInt> parseCount(std::string_view text);

/// A finite number: "0.35", "1e-3" or "1/4".
[[nodiscard]] std::optional<double> parseReal(std::string_view text);

/// "512M" or "1.5G", in powers of 1024.
[[nodiscard]] std::optional<std::uint64_t> parseBytes(std::string_view text);

/// "500ms", "30s", "10m" or "2h".
[[nodiscard]] std::optional<Seconds> parseDuration(std::string_view text);

[[nodiscard]] std::string formatBytes(double bytes);

}  // namespace vida
