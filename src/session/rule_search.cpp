#include "session/rule_search.h"

#include "core/errors.h"

namespace vida {
namespace {

bool isFoundByName(const Rule& rule, const RuleFinder& finder) {
    try {
        return Rule::parse(rule.name(), finder).actsLike(rule);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

bool isRuleFile(const std::filesystem::path& file) {
    return file.extension() == ".rule";
}

RuleFinder ruleFinderFor(const std::optional<std::filesystem::path>& file,
                         std::vector<std::filesystem::path> folders, Limits limits) {
    return ruleFinder({.beside = file ? std::optional(file->parent_path()) : std::nullopt,
                       .folders = std::move(folders),
                       .limits = std::move(limits)});
}

Description carryingItsRule(Description description, const std::optional<std::filesystem::path>& file,
                            const Limits& limits) {
    const Rule& rule = description.ruleAndGrid.rule;
    const bool leavesFileBehind = !rule.definition().fileText.empty() && description.ruleFile().empty();
    if (leavesFileBehind && !isFoundByName(rule, ruleFinderFor(file, {}, limits)))
        description.credits.embeddedRule = rule.name();
    return description;
}

}  // namespace vida
