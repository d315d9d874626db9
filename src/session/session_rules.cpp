// Changing the rule and the grid.
#include "core/errors.h"
#include "core/text.h"
#include "session/rule_notes.h"
#include "session/rule_search.h"
#include "session/session_state.h"

namespace vida {

void SessionState::changeRuleAndGrid(const RuleAndGrid& wanted) {
    const Rule before = ruleAndGrid().rule;
    const std::string_view remedy = history_.canReplay() ? "; Ctrl+Z undoes this" : "";
    if (history_.changeRuleAndGrid(wanted)) tell(foldingNote(before, wanted.rule).append(remedy));
    cueScore();
    editor_.select(editor_.selection());
}

void SessionState::changeRule(std::string_view typed) {
    const std::size_t colon = typed.find(':');
    const std::string_view name = trim(typed.substr(0, colon));
    RuleAndGrid wanted = ruleAndGrid();
    if (name != wanted.rule.name())
        wanted.rule = Rule::parse(name, ruleFinderFor(document_.file(), ruleFolders_, limits()));
    if (colon != std::string_view::npos) wanted.topology = parseGrid(typed.substr(colon + 1), wanted.rule);
    changeRuleAndGrid(wanted);
}

void SessionState::takeRuleFile(const std::filesystem::path& file) {
    static_cast<void>(Input::fromFile(file));  // so that no other folder's stands in for a missing one
    const RuleFinder finder = ruleFinderFor(file, ruleFolders_, limits());
    const std::optional<Rule> rule = finder.own(file.stem().string());
    if (!rule) throw InputError("{} is not a regular file, as a rule file must be", file.string());
    const Revision before = history_.revision();
    changeRuleAndGrid({*rule, ruleAndGrid().topology});
    const bool hasToldOfFolding = history_.revision() != before;
    if (!hasToldOfFolding) tell("the rule is now " + briefName(*rule));
}

std::vector<std::filesystem::path> SessionState::ruleFoldersFor(const Input& input) const {
    std::vector<std::filesystem::path> folders = ruleFolders_;
    if (!input.folder() && document_.file()) folders.insert(folders.begin(), document_.file()->parent_path());
    return folders;
}

}  // namespace vida
