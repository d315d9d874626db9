#include "analysis/population_history.h"

#include <algorithm>
#include <vector>

namespace vida {
namespace {

constexpr std::size_t kPopulationsKept = 1 << 16;
constexpr std::int64_t kLeastPeriodsOfGrowth = 20;
constexpr std::int64_t kLeastGenerationsOfGrowth = 4000;

}  // namespace

void PopulationHistory::add(std::int64_t population) {
    populations_.push_back(population);
    if (populations_.size() > kPopulationsKept) populations_.pop_front();
}

std::optional<Growth> PopulationHistory::growth() const {
    std::int64_t lastFailure = 0;  // an upset that rules out one period rules out most
    for (std::int64_t period = 1;; ++period) {
        const std::int64_t span =
            std::max({kLeastGenerationsOfGrowth, kLeastPeriodsOfGrowth * period, size() / 2});
        if (span >= size()) return std::nullopt;
        const std::int64_t earliestEnd = span - 2 * period;
        if (!isSteadyAt(std::min(lastFailure, earliestEnd), period)) continue;
        std::int64_t end = 0;
        while (end <= earliestEnd && isSteadyAt(end, period)) ++end;
        if (end > earliestEnd) return growthWith(period, span);
        lastFailure = end;
    }
}

std::optional<Growth> PopulationHistory::growthWith(std::int64_t period, std::int64_t span) const {
    Growth growth{.period = period, .span = span, .leastRise = INT64_MAX};
    for (std::int64_t phase = 0; phase < period; ++phase) {
        growth.leastRise = std::min(growth.leastRise, riseTo(phase, period));
        growth.greatestRise = std::max(growth.greatestRise, riseTo(phase, period));
    }
    // A phase that loses cells cannot go on doing so.
    if (growth.leastRise < 0 || growth.greatestRise == 0) return std::nullopt;

    while (growth.span + 1 < size() && isSteadyAt(growth.span + 1 - 2 * period, period)) ++growth.span;
    while (riseTo(growth.span - period, period) == 0) --growth.span;
    growth.rise = riseTo(growth.span - period, period);
    return growth;
}

std::int64_t PopulationHistory::calmSpan() const {
    std::vector<std::int64_t> changes;  // the latest first
    for (std::int64_t end = 0; end + 1 < size(); ++end) changes.push_back(riseTo(end, 1));
    // Knuth, Morris and Pratt's borders give the least period of every prefix.
    std::vector<std::int64_t> border(changes.size());
    std::int64_t span = 0;
    std::int64_t period = 0;
    for (std::int64_t i = 1; i < std::ssize(changes); ++i) {
        std::int64_t length = border[i - 1];
        while (length > 0 && changes[i] != changes[length]) length = border[length - 1];
        border[i] = length + (changes[i] == changes[length] ? 1 : 0);
        if (2 * border[i] < i + 1) continue;
        span = i + 1;
        period = span - border[i];
    }
    return riseTo(0, period) == 0 ? span : 0;
}

}  // namespace vida
