#include "analysis/heat_meter.h"

namespace vida {
namespace {

/// Adds the cells that are in one set but not in both.
void addDifference(CellSet& sum, const CellSet& first, const CellSet& second) {
    for (const auto& [one, other] : {std::pair{&first, &second}, {&second, &first}}) {
        CellSet alone = *one;
        alone.remove(*other);
        sum.add(alone);
    }
}

CellSet cellsThatDiffer(const Pattern& first, const Pattern& second) {
    CellSet changed;
    addDifference(changed, first.occupied(), second.occupied());
    const CellSet none;
    for (std::size_t bit = 0; bit < std::max(first.planes().size(), second.planes().size()); ++bit) {
        addDifference(changed, bit < first.planes().size() ? first.planes()[bit] : none,
                      bit < second.planes().size() ? second.planes()[bit] : none);
    }
    return changed;
}

}  // namespace

HeatMeter::HeatMeter(Pattern first, const Repeat& repeat) : latest_(std::move(first)), repeat_(repeat) {}

void HeatMeter::add(Pattern next) {
    const CellSet changed = cellsThatDiffer(latest_, next);
    changes_ += changed.population();
    if (repeat_.shift == Point{}) rotor_.add(changed);
    latest_ = std::move(next);
}

Heat HeatMeter::result(const Walls& walls) const {
    const double heat = static_cast<double>(changes_) / static_cast<double>(repeat_.period);
    if (repeat_.shift != Point{}) return {heat, latest_.population(), 0};
    const CellSet counted = walls.cellsBeside(latest_).occupied();
    return {heat, rotor_.population(), counted.population() - counted.within(rotor_).population()};
}

Heat heatOf(std::span<const Cycle> cycles, const Walls& walls, const Limits& limits) {
    Poller poller(limits);
    Heat whole;
    for (const Cycle& cycle : cycles) {
        HeatMeter meter(cellsAt({&cycle, 1}, 0), cycle.repeat);
        for (std::int64_t time = 1; time <= cycle.repeat.period; ++time) {
            poller.tick();
            meter.add(cellsAt({&cycle, 1}, time));
        }
        const Heat part = meter.result(walls);
        whole = {whole.mean + part.mean, whole.rotor + part.rotor, whole.stator + part.stator};
    }
    return whole;
}

}  // namespace vida
