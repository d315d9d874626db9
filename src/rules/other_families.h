#pragma once

#include <optional>
#include <string_view>

// The notations of families that vida does not run. The text has no spaces.
namespace vida {

/// "a Margolus rule" and the like, if the text is in the notation of such a family.
[[nodiscard]] std::optional<std::string_view> otherFamilyOf(std::string_view text);

/// Throws the InputError for a rule that vida does not run.
[[noreturn]] void refuseFamily(std::string_view rule, std::string_view family);

}  // namespace vida
