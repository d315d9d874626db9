#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vida {

/// A row of the rule dialog.
struct RuleChoice {
    std::string name;
    std::string rule;  ///< what to type for it
    std::string note;  ///< the rule written out, or the folder of its file
};

/// The best known rules, each under its first name, and then the rule files in those folders.
[[nodiscard]] std::vector<RuleChoice> ruleChoices(std::span<const std::string> folders);

/// Those whose names match what was typed, the best first. All of them if none does.
[[nodiscard]] std::vector<const RuleChoice*> choicesFor(std::string_view typed,
                                                        std::span<const RuleChoice> choices);

/// What is wrong with a rule that is being typed, as far as that shows without reading or compiling any rule
/// table. Empty if nothing is.
[[nodiscard]] std::string faultInTyping(std::string_view typed);

}  // namespace vida
