#include "analysis/effort.h"

#include "rules/range_plan.h"

namespace vida {
namespace {

// What a cell of a sparse pattern costs. Tiles of bits pass over their empty parts more quickly.
constexpr double kCellsPerLoneBit = 24;
constexpr double kCellsPerLoneByte = 64;

/// Of a cell, beside one under a Life-like rule.
double effortOfCell(const Rule& rule) {
    constexpr double kOfTree = 4;
    constexpr double kOfRunningSums = 2;
    constexpr double kOfTap = 0.25;
    constexpr int kTapsPerDirection = 4;
    if (rule.ranged() == nullptr) return rule.tree() != nullptr ? kOfTree : 1;
    const RangePlan plan(*rule.ranged(), kTapsPerDirection);
    return kOfRunningSums + kOfTap * static_cast<double>(plan.taps[0].size() + plan.taps[1].size());
}

}  // namespace

EffortMeter::EffortMeter(const Rule& rule)
    : perCell_(effortOfCell(rule)),
      cellsPerLoneCell_(rule.isLifeLike() ? kCellsPerLoneBit : kCellsPerLoneByte) {
    constexpr int kReachesOfMargin = 2;
    if (rule.ranged() != nullptr) margin_ = kReachesOfMargin * rule.reach().width;
}

double EffortMeter::ofStep(std::int64_t population, const Rect& bounds) const {
    const double ifTogether = bounds.grown(margin_).area();
    const double ifScattered =
        cellsPerLoneCell_ * static_cast<double>(population) + Rect{}.grown(margin_).area();
    return perCell_ * std::min(ifTogether, ifScattered);
}

}  // namespace vida
