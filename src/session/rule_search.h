#pragma once

#include "formats/document.h"
#include "formats/rule_folders.h"

// Where a session finds rule files, and when a pattern has to take one along.
namespace vida {

/// By its name alone.
[[nodiscard]] bool isRuleFile(const std::filesystem::path& file);

/// It looks beside `file`, if there is one, then in `folders`, and then in the usual places.
[[nodiscard]] RuleFinder ruleFinderFor(const std::optional<std::filesystem::path>& file,
                                       std::vector<std::filesystem::path> folders, Limits limits = {});

/// The same description, which also holds the rule's file unless its name alone would find that rule from
/// `file`. The clipboard has no file.
[[nodiscard]] Description carryingItsRule(Description description,
                                          const std::optional<std::filesystem::path>& file,
                                          const Limits& limits);

}  // namespace vida
