#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/limits.h"
#include "rules/rule.h"
#include "rules/rule_file.h"

namespace vida {

/// Where to look for NAME.rule, in this order. The user's data folder comes next, and then Golly's folders.
struct RuleSearch {
    std::vector<RuleText> embedded;               ///< in the pattern; each starts at its line "@RULE NAME"
    std::optional<std::filesystem::path> beside;  ///< the folder of the pattern's file; empty means "."
    std::vector<std::filesystem::path> folders;   ///< from --rules
    Limits limits;
};

/// It reads no file until it is asked for a rule. The rules that files define have their `fileText`.
[[nodiscard]] RuleFinder ruleFinder(RuleSearch search);

}  // namespace vida
