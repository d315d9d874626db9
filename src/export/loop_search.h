#pragma once

#include "analysis/repeat.h"
#include "simulation/simulation.h"

namespace vida {

/// Steps a simulation until it repeats, or until that has taken too long or would take too much memory.
class LoopSearch {
public:
    /// The caller holds `bytesHeld` of the budget.
    LoopSearch(Simulation& simulation, const Limits& limits, std::size_t bytesHeld)
        : simulation_(simulation), limits_(limits), bytesHeld_(bytesHeld) {}

    /// Of the whole pattern, in place or not, but for any marks. It gives up soon.
    [[nodiscard]] std::optional<Repeat> findShipOrOscillator();

    /// Throws InputError if nothing repeats there.
    [[nodiscard]] std::int64_t findPeriodIn(const Rect& view);

    /// Throws InputError if the last search ended for the pattern's size. `advice` comes before the last
    /// resort.
    void refuseIfTooLarge(std::string_view advice) const;

private:
    [[nodiscard]] std::optional<Repeat> find(std::optional<Rect> view, std::int64_t generations,
                                             double effort);
    /// Why copies of so many bytes cannot be compared from one generation to the next, with that effort.
    [[nodiscard]] std::optional<std::string> obstacleTo(double bytes, double effort) const;
    void step(std::int64_t generations) {
        simulation_.runTo(simulation_.generation() + generations, limits_);
    }

    Simulation& simulation_;
    const Limits& limits_;
    std::size_t bytesHeld_;
    std::optional<std::string> obstacle_;
};

}  // namespace vida
