#pragma once

#include <deque>
#include <map>
#include <variant>

#include "simulation/setup.h"

namespace vida {

/// A simulation, and a log of all that was done to it, for undo, redo and stepping back.
///
/// An entry holds only what changed. To go back, the log is replayed from the last start or snapshot
/// before that point. Snapshots are taken as runs go by, and thinned out to fit the budget.
class History {
public:
    /// If the cells are exactly `soup`, it stands in for a copy of them.
    History(Simulation simulation, const std::optional<SoupSetup>& soup, std::uint64_t budget);

    [[nodiscard]] Simulation& simulation() { return simulation_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] Engine& engine() const { return simulation_.engine(); }

    // Each of these is one step to undo. They finish any replay first.
    void open(Simulation simulation);
    void startAfresh(const RuleAndGrid& ruleAndGrid, const std::optional<SoupSetup>& soup);
    /// Keeps the cells. Throws InputError if they do not fit.
    void changeRuleAndGrid(const RuleAndGrid& ruleAndGrid);
    void fill(const Rect& region, const Soup& soup);

    /// Calls in a row are one step, until endStep().
    void paint(const Pattern& killed, const Pattern& born);
    BigInt advance(const BigInt& limit, Deadline deadline);
    void endStep() { stepOpen_ = false; }

    // These return false if there is nowhere to go. Otherwise they may leave a replay to do.
    bool undo();
    bool redo();
    /// To an earlier generation, undoing any edits made since.
    bool rewindTo(const BigInt& generation);
    /// To just before the first run since the last start.
    bool reset();

    /// While it is, the engine shows some moment on the way.
    [[nodiscard]] bool isReplaying() const { return applied_ != position_; }
    void replay(Deadline deadline);

    /// The generation that the engine is at, or on its way to.
    [[nodiscard]] BigInt generation() const;

    /// False if the cells were too many to keep, so that only drawing can be undone.
    [[nodiscard]] bool canReplay() const { return baseOf(position_).has_value(); }

    [[nodiscard]] std::uint64_t bytes() const;

private:
    struct Start {
        Description description;
        std::optional<Cells> cells;  ///< nothing if they were too many
        std::optional<SoupSetup> soup;
    };
    struct Paint {
        Pattern killed, born;
    };
    struct Fill {
        Rect region;
        Soup soup;
    };
    struct Run {
        BigInt from, to;
        std::map<BigInt, Cells> snapshots;
    };
    using Entry = std::variant<Start, Paint, Fill, Run>;

    [[nodiscard]] Start startHere(const std::optional<SoupSetup>& soup);
    [[nodiscard]] bool canSnapshot() const { return engine().memoryUsed() <= budget_ / 2; }
    /// The entry from which the first `position` entries can be replayed.
    [[nodiscard]] std::optional<std::size_t> baseOf(std::size_t position) const;
    [[nodiscard]] const Start& startBefore(std::size_t position) const;
    bool moveTo(std::size_t position);
    void restore(const Description& description, const Cells& cells);
    void apply(const Start& start);
    void record(Entry entry);
    void run(Run& entry, const BigInt& target, Deadline deadline);
    void keepToBudget();
    bool forgetOldest();

    Simulation simulation_;
    std::uint64_t budget_;
    std::deque<Entry> log_;
    std::size_t position_ = 1;  ///< the entries that are not undone
    std::size_t applied_ = 1;   ///< the entries that the engine has been through
    bool stepOpen_ = false;
    Seconds sinceSnapshot_{};
};

}  // namespace vida
