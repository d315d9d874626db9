#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/limits.h"
#include "rules/rule.h"
#include "rules/rule_text.h"

namespace vida {

/// Golly's .rule format, cut into sections. Several files may each give some of them.
class RuleFile {
public:
    static constexpr std::size_t kLargest = 64 << 20;

    RuleFile() = default;
    explicit RuleFile(const RuleText& whole);

    /// What follows @RULE on the first line. It is empty if the text starts otherwise.
    [[nodiscard]] static std::string_view nameIn(std::string_view text);

    /// Whether it has a table or a tree.
    [[nodiscard]] bool definesRule() const { return transitions_.has_value(); }

    /// Takes the colours, names and icons that it lacks.
    void borrowStyle(const RuleFile& other);
    /// The same, and the table or tree too.
    void borrowAll(const RuleFile& other);

    /// The rule that it defines. Throws InputError.
    [[nodiscard]] Rule compile(std::string_view name, const Limits& limits) const;
    /// Another rule, in this file's colours and names.
    [[nodiscard]] Rule restyle(const Rule& rule) const;

private:
    struct Transitions {
        bool isTable = false;
        RuleText section;
        std::string credits;  ///< the free text under @RULE
    };

    [[nodiscard]] StateStyle styleOver(StateStyle style, int states) const;
    [[nodiscard]] std::string textUnder(std::string_view name) const;

    std::optional<Transitions> transitions_;
    std::string colours_;
    std::string names_;
    std::string icons_;
};

}  // namespace vida
