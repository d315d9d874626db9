#pragma once

#include <span>

#include "analysis/heat.h"
#include "analysis/live_cells.h"
#include "analysis/settling.h"

namespace vida {

/// Measures one period of a pattern, from its phases in turn.
class HeatMeter {
public:
    HeatMeter(Pattern first, const Repeat& repeat);

    /// Call it once for each generation of the period, so the last phase is the first again, perhaps moved.
    void add(Pattern next);

    /// What it holds besides the latest phase.
    [[nodiscard]] std::size_t bytes() const { return rotor_.blocks().size() * Pattern::kBytesPerBlock; }

    /// A spaceship leaves every cell behind, so it is all rotor.
    [[nodiscard]] Heat result(const Walls& walls) const;

private:
    Pattern latest_;
    Repeat repeat_;
    CellSet rotor_;
    std::uint64_t changes_ = 0;
};

/// Of parts that stay apart, however long their periods take to come round together.
[[nodiscard]] Heat heatOf(std::span<const Cycle> cycles, const Walls& walls, const Limits& limits);

}  // namespace vida
