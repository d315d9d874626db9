#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/rational.h"

// Numbers as a dialog's fields hold them. Each throws InputError, with a sentence about the field `name`.
namespace vida {

// Densities, as dialogs show them.
inline constexpr int kFullPercent = 100;
inline constexpr int kUsualPercent = 35;

[[nodiscard]] BigInt countIn(std::string_view name, const std::string& typed, const BigInt& least = 0,
                             const std::optional<BigInt>& most = std::nullopt);
[[nodiscard]] double realIn(std::string_view name, const std::string& typed, double least, double most);
/// A count, a fraction or a decimal, exactly.
[[nodiscard]] Generations generationsIn(std::string_view name, const std::string& typed);

/// "5206", or from the present, "+100" or "-10".
struct TypedGeneration {
    BigInt number;
    bool isRelative = false;

    [[nodiscard]] BigInt from(const BigInt& present) const { return isRelative ? present + number : number; }
};
[[nodiscard]] TypedGeneration generationIn(const std::string& typed);

}  // namespace vida
