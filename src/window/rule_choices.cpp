#include "window/rule_choices.h"

#include <algorithm>
#include <map>

#include "core/errors.h"
#include "core/text.h"
#include "formats/folder.h"
#include "session/rule_search.h"
#include "window/credits_text.h"
#include "window/file_memory.h"
#include "window/name_search.h"

namespace vida {
namespace {

std::vector<std::string> rulesInFolder(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    try {
        for (const FolderEntry& entry : listFolder(folder)) {
            if (entry.kind == FolderEntry::Kind::Folder || !isRuleFile(entry.name)) continue;
            std::string name = std::filesystem::path(entry.name).stem().string();
            const bool onlyLendsColours = name.ends_with("-shared");
            if (!onlyLendsColours) names.push_back(std::move(name));
        }
    } catch (const InputError&) {
        // Most of the usual folders do not exist.
    }
    return names;
}

}  // namespace

std::vector<RuleChoice> ruleChoices(std::span<const std::string> folders) {
    std::vector<RuleChoice> choices;
    const auto add = [&](RuleChoice choice) {
        if (std::ranges::count(choices, choice.rule, &RuleChoice::rule) == 0)
            choices.push_back(std::move(choice));
    };
    for (const auto& [name, rule] : namedRules())
        add({std::string(name), std::string(rule), std::string(rule != name ? rule : "")});
    for (const std::string& folder : folders) {
        for (const std::string& name : rulesInFolder(folder)) add({readable(name), name, shortPath(folder)});
    }
    return choices;
}

std::vector<const RuleChoice*> choicesFor(std::string_view typed, std::span<const RuleChoice> choices) {
    const NameSearch search(typed);
    std::multimap<NameSearch::Match, const RuleChoice*> ranked;
    for (const RuleChoice& choice : choices) {
        if (const auto match = search.match(choice.name)) ranked.emplace(*match, &choice);
    }
    std::vector<const RuleChoice*> found;
    for (const auto& [match, choice] : ranked) found.push_back(choice);
    if (!found.empty()) return found;
    for (const RuleChoice& choice : choices) found.push_back(&choice);
    return found;
}

std::string faultInTyping(std::string_view typed) {
    // Whatever could be a name is taken on trust, with Life standing in for its rule.
    const auto standIn = [](std::string_view name) {
        return name.find_first_of("/,") == std::string_view::npos ? std::optional(Rule()) : std::nullopt;
    };
    try {
        static_cast<void>(RuleAndGrid::parse(typed, {.own = standIn}));
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

}  // namespace vida
