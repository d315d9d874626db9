#pragma once

#include "formats/read.h"
#include "rules/rule_text.h"

namespace vida {

/// The rule that a pattern file gives, the rule files that it holds, and the rule that its cells will run
/// under, which the options may replace.
class FileRule {
public:
    using Parse = std::function<Rule(const RuleFinder&)>;

    /// `folder` is where the pattern lies.
    FileRule(const ReadOptions& options, std::optional<std::filesystem::path> folder)
        : options_(options), folder_(std::move(folder)) {}

    /// Takes the file's own rule, without a grid.
    void setName(std::string_view name);
    void setParser(Parse parse);
    [[nodiscard]] bool isGiven() const { return parse_ != nullptr; }
    [[nodiscard]] bool isReplaced() const { return options_.rule || options_.ruleName; }

    /// Takes a line of a rule file. Each file, and so the first call, begins with one that startsRuleFile().
    void embed(std::string_view line, const std::string& source, std::uint64_t lineNumber);
    [[nodiscard]] std::size_t embeddedBytes() const { return embeddedBytes_; }
    [[nodiscard]] bool embeds(const Rule& rule) const;
    [[nodiscard]] bool embedsFiles() const { return !embedded_.empty(); }

    /// Throws InputError.
    [[nodiscard]] Rule toRun() const;
    /// The rule that the states were written for. Nothing if the file gives none that can be had.
    [[nodiscard]] std::optional<Rule> own() const;

private:
    [[nodiscard]] RuleFinder finder() const;

    const ReadOptions& options_;
    std::optional<std::filesystem::path> folder_;
    Parse parse_;
    std::string
        suffix_;  ///< History or the like, which says what the states mean even if the rest is unknown
    std::vector<RuleText> embedded_;
    std::size_t embeddedBytes_ = 0;
};

[[nodiscard]] bool startsRuleFile(std::string_view line);

}  // namespace vida
