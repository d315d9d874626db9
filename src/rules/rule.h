#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "rules/layered_rule.h"
#include "rules/range_rule.h"
#include "rules/rule_tree.h"
#include "rules/state_style.h"

namespace vida {

struct RuleFinder;

/// Any rule that vida runs. It is cheap to copy.
class Rule {
public:
    /// Enough for a weight in every place at the widest range.
    static constexpr std::size_t kLongestText = 2 << 20;

    /// The first is Life-like: two states, on the 3×3 neighbourhood.
    using Family = std::variant<RuleTable, LayeredRule, RangeRule, RuleTree>;

    struct Definition {
        std::string name;  ///< canonical
        Family family;
        StateStyle style;
        /// The text of its rule file, where a saved pattern should carry that along.
        std::string fileText;
    };

    /// Conway's Life.
    Rule();
    explicit Rule(Definition definition);

    /// Reads any spelling in docs/rules.md, without a grid suffix. Throws InputError.
    [[nodiscard]] static Rule parse(std::string_view text, const RuleFinder& finder);
    /// The same, but it looks for no file.
    [[nodiscard]] static Rule parse(std::string_view text);

    /// It is named by its birth and survival lists if it has them, and else as a MAP rule.
    [[nodiscard]] static Rule fromTable(const RuleTable& table);

    [[nodiscard]] const Definition& definition() const { return *definition_; }
    /// The canonical spelling.
    [[nodiscard]] const std::string& name() const { return definition_->name; }
    [[nodiscard]] const StateStyle& style() const { return definition_->style; }
    /// Whether a file defines it, so that its name alone does not.
    [[nodiscard]] bool isFromFile() const { return !definition_->fileText.empty(); }

    [[nodiscard]] int states() const;
    /// The columns and the rows that a cell sees on either side.
    [[nodiscard]] Extent reach() const;

    /// Only these run on the engines that keep a bit for each cell. Bosco's rule has two states, but is not
    /// one.
    [[nodiscard]] bool isLifeLike() const { return std::holds_alternative<RuleTable>(definition_->family); }
    /// Each is null under another family.
    [[nodiscard]] const LayeredRule* layered() const {
        return std::get_if<LayeredRule>(&definition_->family);
    }
    [[nodiscard]] const RangeRule* ranged() const { return std::get_if<RangeRule>(&definition_->family); }
    [[nodiscard]] const RuleTree* tree() const { return std::get_if<RuleTree>(&definition_->family); }

    /// Under History and Super, the even states only mark dead cells.
    [[nodiscard]] bool hasMarks() const;
    /// Whether a cell counts in the population, and is live once the pattern is brought down to two states.
    [[nodiscard]] bool isLive(State state) const { return hasMarks() ? state % 2 == 1 : state != 0; }
    /// What its cells become under another rule. States that the other lacks are brought down to two.
    [[nodiscard]] StateMap statesUnder(const Rule& other) const;

    /// Whether the background blinks, which makes stored cells follow another rule in odd generations.
    [[nodiscard]] bool alternates() const;
    /// Whether all patterns evolve alike under both, whatever they are called.
    [[nodiscard]] bool actsLike(const Rule& other) const;

    /// A Life-like rule as written.
    [[nodiscard]] const RuleTable& table() const { return std::get<RuleTable>(definition_->family); }
    /// A Life-like rule as it acts on stored cells, from an even or an odd generation.
    [[nodiscard]] RuleTable storedTable(bool oddGeneration) const;
    /// Whether stored cells follow Conway's Life, as they also do under its black/white reversal.
    [[nodiscard]] bool isConway() const;
    /// The Life-like rule that a pattern follows once its rows and columns are exchanged. It keeps the name.
    [[nodiscard]] Rule transposed() const;

    bool operator==(const Rule& other) const { return name() == other.name() && actsLike(other); }

private:
    std::shared_ptr<const Definition> definition_;
};

/// Where Rule::parse() gets the rule of a file NAME.rule. Each function gives nothing if there is no such
/// file, and throws InputError for a wrong one. Either may be left out.
struct RuleFinder {
    using Find = std::function<std::optional<Rule>(std::string_view name)>;

    Find own;                         ///< the user's files, which beat the names that vida knows
    Find installed;                   ///< another program's, which do not
    std::vector<std::string> places;  ///< where both look, for an error
};

struct NamedRule {
    std::string_view name;
    std::string_view rule;
};

/// The best known rules, under their usual names. Rule::parse() knows many more.
[[nodiscard]] std::span<const NamedRule> namedRules();

/// Whether the text is meant as a rule and not as words, though it may be wrong or of a family that vida
/// does not run.
[[nodiscard]] bool looksLikeRule(std::string_view text);

/// A two-state rule, and a final History, Super or Investigator if it has one.
struct SuffixedRule {
    std::string_view base;
    std::string_view suffix;
    LayeredRule::Kind kind = LayeredRule::Kind::History;
    int states = 2;
};

[[nodiscard]] SuffixedRule splitSuffix(std::string_view text);

}  // namespace vida
