#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/cells.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// A pattern's name, author and comments, which pass from the file opened to the file saved.
struct Credits {
    std::string name;
    std::string author;
    std::vector<std::string> comments;
    /// The name of a rule whose file came inside the pattern's. While it is the rule, its file is saved too.
    std::string embeddedRule;

    bool operator==(const Credits&) const = default;
};

/// Everything in a pattern file but its cells.
struct Description {
    RuleAndGrid ruleAndGrid;
    BigInt generation;
    Credits credits;

    /// The rule's file, if it is to be saved with the pattern.
    [[nodiscard]] std::string_view ruleFile() const {
        if (credits.embeddedRule != ruleAndGrid.rule.name()) return {};
        return ruleAndGrid.rule.definition().fileText;
    }
};

/// Where the coordinates of a file's script lie among the cells.
struct Placement {
    Point origin;  ///< the cell that its labels call (0, 0)
    Point middle;  ///< the cell at whose top-left corner its camera has (0, 0)

    [[nodiscard]] Placement moved(Point by) const { return {origin + by, middle + by}; }
};

/// Things the user should know that are not errors.
using Notices = std::vector<std::string>;

/// A pattern file, read.
struct Document {
    Description description;
    Cells cells;
    Notices notices;
    Placement placement;
    /// The rectangle that the file spells out, dead margins and all, if its format has one.
    std::optional<Rect> frame;
};

}  // namespace vida
