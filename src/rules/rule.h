#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>

namespace vida {

/// A cell's next state for each 3×3 neighbourhood. From its highest bit to its lowest, its number holds
/// NW N NE W centre E SW S SE, as in MAP rule strings.
using RuleTable = std::bitset<512>;

inline constexpr unsigned kCentreBit = 1U << 4;

/// A two-state rule on the 3×3 neighbourhood.
class Rule {
public:
    /// Conway's Life.
    Rule();

    /// Reads any spelling in docs/rules.md, without a grid suffix. Throws InputError.
    [[nodiscard]] static Rule parse(std::string_view text);

    /// The canonical spelling.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The rule as written.
    [[nodiscard]] const RuleTable& table() const { return table_; }

    /// The rule as it acts on stored cells, from an even or an odd generation. Under B0 empty space is
    /// born, so, like Golly, we store the cells that differ from the background. Either way this table
    /// keeps empty space empty.
    [[nodiscard]] RuleTable storedTable(bool oddGeneration) const;

    /// Whether the background blinks, which gives even and odd generations different stored tables.
    [[nodiscard]] bool alternates() const { return table_[0] && !table_[511]; }

    /// Whether stored cells follow Conway's Life, as they also do under its black/white reversal.
    [[nodiscard]] bool isConway() const { return !alternates() && storedTable(false) == Rule().table(); }

    bool operator==(const Rule&) const = default;

private:
    Rule(const RuleTable& table, std::string name) : table_(table), name_(std::move(name)) {}

    RuleTable table_;
    std::string name_;
};

struct NamedRule {
    std::string_view name;
    std::string_view rule;
};

/// The common names. Where a rule has several, the usual one is first.
[[nodiscard]] std::span<const NamedRule> namedRules();

}  // namespace vida
