#include "rules/range_plan.h"

#include <cstdlib>

namespace vida {
namespace {

using Direction = RangePlan::Direction;
using Taps = RangePlan::Taps;

constexpr Direction kAcross{1, 0};
constexpr Direction kDown{0, 1};
constexpr Direction kDownRight{1, 1};
constexpr Direction kDownLeft{-1, 1};

constexpr std::int64_t kMostBars = 256;

/// A shape whose sides all lie along some directions has few taps with those.
const std::vector<std::vector<Direction>>& directionsToTry() {
    static const std::vector<std::vector<Direction>> kLists{
        {},
        {kDown},
        {kAcross},
        {{0, 2}},                                 // chequers
        {kAcross, kDown},                         // boxes and crosses
        {kDownRight, kDownLeft},                  // diamonds and saltires
        {kAcross, kDown, kDownRight},             // hexagons
        {kAcross, kDownRight, kDownLeft},         // triangles
        {kAcross, kDown, kDownRight, kDownLeft},  // stars
        {kAcross, kAcross, kDown, kDown},         // Gaussian weights
    };
    return kLists;
}

/// The factor of every place, with room for those that differences add.
class Factors {
public:
    Factors(const RangeRule& rule, bool upsideDown, std::int32_t centre)
        : reach_{rule.reach.width + kRoom, rule.reach.height + kRoom},
          factors_(static_cast<std::size_t>(stride()) * (2 * reach_.height + 1)) {
        for (int dy = -rule.reach.height; dy <= rule.reach.height; ++dy) {
            for (int dx = -rule.reach.width; dx <= rule.reach.width; ++dx)
                factors_[indexOf(dx, dy)] = rule.weightAt(dx, upsideDown ? -dy : dy);
        }
        factors_[indexOf(0, 0)] = centre;
    }

    /// Gives the factors that take the same sum from running sums along those directions.
    [[nodiscard]] Factors along(const std::vector<Direction>& directions) const {
        Factors result = *this;
        for (const auto [dx, dy] : directions) {
            const std::size_t ahead = dy * stride() + dx;
            for (std::size_t i = 0; i + ahead < factors_.size(); ++i)
                result.factors_[i] -= result.factors_[i + ahead];
        }
        return result;
    }

    [[nodiscard]] std::int64_t tapCount() const {
        return std::ssize(factors_) - std::ranges::count(factors_, 0);
    }

    [[nodiscard]] Taps taps() const {
        Taps taps;
        for (int dy = -reach_.height; dy <= reach_.height; ++dy) {
            for (int dx = -reach_.width; dx <= reach_.width; ++dx) {
                if (factors_[indexOf(dx, dy)] != 0) taps.push_back({dx, dy, factors_[indexOf(dx, dy)]});
            }
        }
        return taps;
    }

private:
    static constexpr int kRoom = RangePlan::kMargin;

    [[nodiscard]] int stride() const { return 2 * reach_.width + 1; }
    [[nodiscard]] std::size_t indexOf(int dx, int dy) const {
        return (dy + reach_.height) * stride() + dx + reach_.width;
    }

    Extent reach_;
    std::vector<std::int32_t> factors_;
};

/// `taps` are those of a shape without weights, into sums that run down. So each bar has one above its top
/// and one at its bottom. Nothing if a bar is too long.
std::optional<ColumnPlan> columnsOf(Taps taps) {
    std::ranges::stable_sort(taps, {}, &RangePlan::Tap::dx);
    ColumnPlan plan;
    int room = 0;
    for (std::size_t i = 0; i < taps.size(); i += 2) {
        const Interval rows{taps[i].dy + 1, taps[i + 1].dy};
        const int cells = rows.most - rows.least + 1;
        if (cells > UINT8_MAX) return std::nullopt;
        if (cells > room) {
            plan.groups.emplace_back();
            room = UINT8_MAX;
        }
        room -= cells;
        const std::size_t place = std::ranges::find(plan.extents, rows) - plan.extents.begin();
        if (place == plan.extents.size()) plan.extents.push_back(rows);
        plan.groups.back().push_back({place, taps[i].dx});
    }
    return plan;
}

void raise(Intervals& intervals, std::int32_t by) {
    for (Interval& interval : intervals) interval = {interval.least + by, interval.most + by};
}

}  // namespace

RangePlan::RangePlan(const RangeRule& rule, int tapsPerDirection) : phases(rule.phases) {
    // A hole in the middle of a shape would cost taps, and the cell's own state is known.
    const std::int32_t ownCentre = rule.weightAt(0, 0);
    const std::int32_t centre = ownCentre != 0 ? ownCentre : rule.weightAt(-1, 0);
    for (RangeRule::Conditions& conditions : phases) {
        raise(conditions.birth, (centre - ownCentre) * rule.values[0]);
        raise(conditions.survival, (centre - ownCentre) * rule.values[1]);
        for (const Intervals* list : {&conditions.birth, &conditions.survival})
            highestListed = std::max(highestListed, list->empty() ? 0 : list->back().most);
    }

    const Factors weights(rule, false, centre);
    std::int64_t leastCost = INT64_MAX;
    for (const std::vector<Direction>& tried : directionsToTry()) {
        const std::int64_t cost = weights.along(tried).tapCount() + std::ssize(tried) * tapsPerDirection;
        if (cost >= leastCost) continue;
        leastCost = cost;
        directions = tried;
    }
    taps[0] = weights.along(directions).taps();
    if (rule.flipsOnOddCells) taps[1] = Factors(rule, true, centre).along(directions).taps();

    std::int64_t spread = std::abs(centre);
    for (const std::int32_t weight : rule.weights) spread += std::abs(weight);
    fitsSixteenBits = spread * std::ranges::max(rule.values) < UINT16_MAX;
    const auto ones = std::ranges::count(rule.weights, 1);
    const bool countsLiveCells = ones + std::ranges::count(rule.weights, 0) == std::ssize(rule.weights) &&
                                 rule.values == RangeRule().values;
    isBox = countsLiveCells && ones + centre - ownCentre == std::ssize(rule.weights);
    if (!countsLiveCells || !fitsSixteenBits || rule.flipsOnOddCells) return;

    // A bar costs less than a tap, since a vector holds twice as many bytes. Sliding a count costs one.
    const Factors down = weights.along({kDown});
    const std::int64_t bars = down.tapCount() / 2;
    if (bars == 0 || bars > std::min<std::int64_t>(2 * leastCost, kMostBars)) return;
    columns = columnsOf(down.taps());
    if (columns && bars * 3 / 4 + std::ssize(columns->extents) > leastCost) columns.reset();
}

}  // namespace vida
