#include "formats/file_rule.h"

#include <algorithm>

#include "core/numbers.h"
#include "formats/rule_folders.h"

namespace vida {

void FileRule::setName(std::string_view name) {
    parse_ = [text = std::string(name)](const RuleFinder& files) { return Rule::parse(text, files); };
    suffix_ = splitSuffix(name).suffix;
}

void FileRule::setParser(Parse parse) {
    parse_ = std::move(parse);
    suffix_.clear();
}

void FileRule::embed(std::string_view line, const std::string& source, std::uint64_t lineNumber) {
    embeddedBytes_ += line.size() + 1;
    if (startsRuleFile(line)) {
        embedded_.push_back({source, "", lineNumber});
        embeddedBytes_ += sizeof(RuleText) + source.size();
    }
    if (embeddedBytes_ > RuleFile::kLargest) {
        throw TooLarge("{}:{}: the rule files in a pattern may have at most {}", source, lineNumber,
                       formatBytes(RuleFile::kLargest));
    }
    embedded_.back().text.append(line).push_back('\n');
}

bool FileRule::embeds(const Rule& rule) const {
    return std::ranges::any_of(
        embedded_, [&](const RuleText& file) { return RuleFile::nameIn(file.text) == rule.name(); });
}

RuleFinder FileRule::finder() const {
    return ruleFinder({embedded_, folder_, options_.ruleFolders, options_.limits});
}

Rule FileRule::toRun() const {
    if (options_.ruleName && (!options_.rule || embedsFiles()))
        return Rule::parse(*options_.ruleName, finder());
    if (options_.rule) return *options_.rule;
    return isGiven() ? parse_(finder()) : Rule();
}

std::optional<Rule> FileRule::own() const {
    if (!isGiven()) return std::nullopt;
    try {
        return parse_(finder());
    } catch (const InputError&) {
        return suffix_.empty() ? std::nullopt : std::optional(Rule::parse("Life" + suffix_));
    }
}

bool startsRuleFile(std::string_view line) {
    return !RuleFile::nameIn(line).empty();
}

}  // namespace vida
