#pragma once

#include "session/frame.h"
#include "session/history.h"

namespace vida {

/// Asks the engine what a frame tells of the cells, and asks again only when that may have changed.
class Observer {
public:
    explicit Observer(History& history) : history_(history) {}

    /// Counts the cells if they have changed, or if the last counts do not reach as far as is needed.
    /// With `onlyToReach`, old counts will do.
    void count(const Viewport& viewport, bool onlyToReach);
    /// Whether the last counts are of the present cells.
    [[nodiscard]] bool isFresh() const;
    /// While `hurried`, the population may be a little old, and takes only a small share of the time.
    void takeStatistics(bool hurried);
    /// Likewise for the minimap.
    void countOverview(const CountRequest& request, bool hurried);
    void dropOverview() { overview_.reset(); }
    void describeCell(std::optional<Point> cell);

    /// The cells do not follow from those before.
    void noteJump() { ++jumps_; }

    [[nodiscard]] const std::shared_ptr<const CountedCells>& cells() const { return cells_; }
    void fillIn(Frame& frame) const;

private:
    [[nodiscard]] bool isTinted(const Engine& engine) const;
    [[nodiscard]] Counts countTinted(Engine& engine, const BinGrid& grid) const;

    History& history_;
    std::uint64_t jumps_ = 0;
    BinGrid expected_;  ///< what the engine was last told to expect
    std::shared_ptr<const LightsOfRule> lights_;

    // Each with the history's version when it was made.
    std::shared_ptr<const CountedCells> cells_;
    std::optional<std::uint64_t> cellsVersion_;
    std::shared_ptr<const CountedCells> overview_;
    std::optional<std::uint64_t> overviewVersion_;
    Statistics statistics_;
    std::optional<std::uint64_t> statisticsVersion_;
    std::optional<CellNote> note_;
    std::uint64_t noteVersion_ = 0;

    Deadline nextStatistics_;
    Deadline nextOverview_;
    PopulationRecord populations_;
};

}  // namespace vida
