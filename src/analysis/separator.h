#pragma once

#include <span>
#include <vector>

#include "analysis/groups.h"
#include "analysis/poller.h"
#include "analysis/rule_geometry.h"
#include "core/pattern.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// Sorts the cells of some generations in a row into objects, each of which would run just the same alone.
/// The objects do not depend on where the cells lie, or on which way they face. The rule must be Life-like.
class Separator {
public:
    /// About what it needs for each cell of each phase, if there are so many phases.
    [[nodiscard]] static std::uint64_t bytesPerCell(std::int64_t phases);

    /// The rule and grid, the geometry and the limits must outlive it.
    Separator(const RuleAndGrid& ruleAndGrid, const RuleGeometry& geometry, std::span<const Pattern> phases,
              bool oddGeneration, const Limits& limits);

    /// Says that the last phase is the first again, moved by `shift`. Then each object repeats too, and a
    /// glider on its way from a gun to an eater is part of both.
    void closeCycle(Point shift);

    /// The cells of each object in one phase, measured from the anchor.
    [[nodiscard]] std::vector<std::vector<Point>> objectsAt(std::size_t phase);

private:
    /// Objects around a dead cell, in which one of them would give birth but for the others.
    using Crowd = std::vector<std::size_t>;

    /// Visits the live cells of a neighbourhood, with their bit in its number.
    template <typename Visit>
    void forEachAround(const NumberedCells& layer, Point cell, Visit visit) const;

    void joinTouching();
    void joinThoseThatHinderBirths();
    void findCrowds(std::size_t phase, std::vector<Crowd>& crowds);

    const RuleAndGrid& ruleAndGrid_;
    const RuleGeometry& geometry_;
    bool oddGeneration_;
    Poller poller_;
    std::vector<NumberedCells> layers_;
    Groups groups_;
};

}  // namespace vida
