#pragma once

#include <string>
#include <string_view>

#include "core/topology.h"
#include "rules/rule.h"

namespace vida {

/// The laws of a simulation: a rule and a shape. Golly writes both in one string, "B3/S23:T64,64".
struct RuleAndGrid {
    Rule rule;
    Topology topology;

    /// Throws InputError.
    [[nodiscard]] static RuleAndGrid parse(std::string_view text, const RuleFinder& finder = {});

    [[nodiscard]] std::string name() const { return rule.name() + topology.suffix(); }

    /// Throws InputError if the rule reaches too far for such edges, or for so small a board.
    void check() const;

    /// Whether a cell, measured from the anchor, uses the rows of a triangular rule upside down.
    [[nodiscard]] bool isOddCell(Point local) const {
        const Point cell = topology.isInfinitePlane() ? local + topology.anchor() : local;
        return (cell.x + cell.y) % 2 != 0;
    }

    bool operator==(const RuleAndGrid&) const = default;
};

/// Reads what follows the colon after `rule`. As in Golly, a side that is too short for a Larger than Life
/// rule, or infinite, becomes twice its reach. Throws InputError.
[[nodiscard]] Topology parseGrid(std::string_view suffix, const Rule& rule);

}  // namespace vida
