#pragma once

#include "core/geometry.h"
#include "rules/rule.h"

namespace vida {

/// Counts the work of a step by the cells, not by the clock or the engine, so that a verdict is always the
/// same. The unit is about a cell stepped under a Life-like rule.
class EffortMeter {
public:
    explicit EffortMeter(const Rule& rule);

    [[nodiscard]] double ofStep(std::int64_t population, const Rect& bounds) const;

private:
    double perCell_;
    double cellsPerLoneCell_;
    int margin_ = 0;  ///< of the empty cells that are stepped around the others
};

}  // namespace vida
