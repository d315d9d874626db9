#pragma once

#include <cstdint>
#include <deque>
#include <optional>

namespace vida {

/// Each phase of a period gains the same in every period, though one phase may gain more than another.
struct Growth {
    std::int64_t period = 1;
    std::int64_t span = 0;  ///< the generations for which it has held, up to now
    std::int64_t rise = 0;  ///< of the phase that the span begins with; above 0
    std::int64_t leastRise = 0;
    std::int64_t greatestRise = 0;
};

/// The populations of the latest generations in a row, and what they suggest.
class PopulationHistory {
public:
    void add(std::int64_t population);

    [[nodiscard]] std::int64_t size() const { return std::ssize(populations_); }
    /// So many generations before the latest; fewer than size().
    [[nodiscard]] std::int64_t ago(std::int64_t generations) const {
        return populations_[size() - 1 - generations];
    }

    /// With the least period, if it has lasted long enough to be believed.
    [[nodiscard]] std::optional<Growth> growth() const;

    /// The generations, up to now, over which the population has gone at least twice through some period.
    [[nodiscard]] std::int64_t calmSpan() const;

private:
    /// Over the period that ends so many generations ago.
    [[nodiscard]] std::int64_t riseTo(std::int64_t end, std::int64_t period) const {
        return ago(end) - ago(end + period);
    }
    /// Whether that is the same as over the period before.
    [[nodiscard]] bool isSteadyAt(std::int64_t end, std::int64_t period) const {
        return riseTo(end, period) == riseTo(end + period, period);
    }
    /// For a period in which the rises have been steady for at least `span`. Nothing unless they add cells.
    [[nodiscard]] std::optional<Growth> growthWith(std::int64_t period, std::int64_t span) const;

    std::deque<std::int64_t> populations_;
};

}  // namespace vida
