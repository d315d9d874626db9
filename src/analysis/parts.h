#pragma once

#include <span>
#include <vector>

#include "analysis/poller.h"
#include "core/pattern.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// Some cells, as maximal runs in the order that text is read.
using Runs = std::vector<Run>;

/// Some of a pattern's cells, in each of several generations.
using Part = std::vector<Runs>;

/// The parts that stay out of each other's reach through some generations in a row, and so run as if alone.
/// They are in the order of their first cells. The edges must be plain.
[[nodiscard]] std::vector<Part> splitApart(std::span<const Pattern> phases, const RuleAndGrid& ruleAndGrid,
                                           Poller& poller);

/// Sorts the cells of one generation by the clusters of those that are `visited` through several. In a
/// cluster, each cell is within `distance` of another.
[[nodiscard]] std::vector<Runs> splitAmong(const Pattern& cells, const Pattern& visited,
                                           const Topology& topology, Point distance, Poller& poller);

/// Whether any edges are dead, or join with no shift and no mirror.
[[nodiscard]] bool hasPlainEdges(const Topology& topology);

/// Cells that are further apart than this along either axis have no neighbour in common.
[[nodiscard]] Point distanceOfContact(const Rule& rule);

[[nodiscard]] Pattern patternOf(const Runs& runs);
[[nodiscard]] std::uint64_t populationOf(const Runs& runs);

struct PlacedObject {
    Pattern cells;  ///< from the origin
    Point corner;
};

/// An object that lies across the edges of a torus, made whole by cutting at its widest gaps instead. The
/// cells are measured from the anchor.
[[nodiscard]] PlacedObject unwrapped(std::vector<Point> cells, const Topology& topology);

}  // namespace vida
