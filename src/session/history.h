#pragma once

#include <deque>
#include <map>
#include <variant>

#include "session/score.h"
#include "session/source.h"
#include "session/timeline.h"
#include "simulation/setup.h"

namespace vida {

/// A simulation, and a log of all that was done to it, for undo, redo and stepping back.
///
/// An entry holds only what changed. To go back, the log is replayed from the last start or snapshot
/// before that point. Snapshots are taken as runs go by, and thinned out to fit the budget.
///
/// After seek() or reset() the later entries lie ahead, on the timeline. A run retraces them as far as the
/// next edit. If a change would lose edits that lie ahead, the way to the present is copied to the end of the
/// log, so that the log stays a line and undo still reaches them. Credits belong to no generation: the last
/// on the timeline hold all along it, and on any branch from it.
///
/// Long work polls the limits of the simulation's factory. A change that fails or is stopped half way
/// becomes a step of its own, which undo takes back.
class History {
public:
    struct Settings {
        std::uint64_t budget = 0;
        /// This is about what a step back has to replay.
        Seconds workBetweenSnapshots{0.3};

        /// With a part of the memory.
        [[nodiscard]] static Settings within(const Limits& limits);
    };

    /// What is known of a pattern beside its cells.
    struct Origin {
        std::optional<Source> source;
        std::shared_ptr<const Score> score;
    };

    /// The generations since the cells were last opened or edited.
    struct Run {
        BigInt generations;
        std::optional<Source> source;  ///< of the cells that it began with
        bool followsEdit = false;
        bool isQuickToReplay = false;  ///< to any of its last few frames
    };

    /// The selection, where an edit moves it.
    struct Reselection {
        Rect before, after;
    };

    /// If the cells are exactly `soup`, it stands in for a copy of them.
    History(Simulation simulation, const std::optional<SoupSetup>& soup, const Settings& settings);

    /// During a replay it shows some moment on the way.
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] Engine& engineOnTheWay() { return simulation_.engine(); }

    /// Finishes any replay, as every change does first.
    [[nodiscard]] Simulation& present();

    // Each of these is one step to undo.
    void open(Simulation simulation);
    void startAfresh(const RuleAndGrid& ruleAndGrid, const std::optional<SoupSetup>& soup);
    /// Keeps the cells. True if some were in states that the rule lacks, and so became what
    /// Rule::statesUnder() says. Throws InputError if they do not fit.
    bool changeRuleAndGrid(const RuleAndGrid& ruleAndGrid);
    void fill(const Rect& region, const Soup& soup);
    void changeCredits(const Credits& changed);

    [[nodiscard]] const Credits& credits() const { return creditsAt(tip_); }

    /// For cells that have just been opened.
    void noteOrigin(Origin origin) { std::get<Start>(log_.back()).origin = std::move(origin); }
    [[nodiscard]] const Origin& origin() const { return startBefore(position_).origin; }
    /// That the cells were opened with.
    [[nodiscard]] const BigInt& firstGeneration() const {
        return startBefore(position_).description.generation;
    }

    /// Erases `killed`, and then gives `born` their states. Calls in a row are one step, until endStep().
    void paint(const Pattern& killed, const Pattern& born,
               const std::optional<Reselection>& reselection = {});
    BigInt advance(const BigInt& limit, Deadline deadline);
    void endStep() { stepOpen_ = false; }
    /// paint(), as a step of its own.
    void replace(const Pattern& killed, const Pattern& born,
                 const std::optional<Reselection>& reselection = {});

    // These return false if there is nowhere to go. Otherwise they may leave a replay to do.
    /// Rather than take what lies ahead off the timeline unseen, it goes to the timeline's end.
    bool undo();
    bool redo();
    /// To a generation of the timeline, with the edits that were made up to and at it.
    bool seek(const BigInt& generation);
    /// To just before the first run since the last start. From there, undo() comes back.
    bool reset();
    [[nodiscard]] bool hasEditAhead() const { return hasEditBetween(position_, tip_); }
    /// Whether any edit has been undone, or lies ahead.
    [[nodiscard]] bool canRedoEdit() const { return hasEditBetween(position_, log_.size()); }

    /// The selection that goes with the cells, if the last move went over an edit that moved it.
    [[nodiscard]] std::optional<Rect> takeSelection() { return std::exchange(selection_, std::nullopt); }

    /// Whether a change has left edits behind, which were on the timeline, since this was last asked.
    [[nodiscard]] bool takeBranching() { return std::exchange(hasBranched_, false); }

    [[nodiscard]] RunTimeline timeline() const;
    [[nodiscard]] Revision revision() const { return log_[position_ - 1].revision; }
    /// At the end of the timeline.
    [[nodiscard]] Revision lastRevision() const { return log_[tip_ - 1].revision; }

    [[nodiscard]] bool isReplaying() const { return applied_ != position_; }
    void replay(Deadline deadline);
    [[nodiscard]] Progress replayProgress() const;
    /// Makes the present of where the replay has got to. The rest can be redone.
    void stopReplay();

    [[nodiscard]] Run lastRun() const;
    /// A generation of the last run, on an engine of `factory`'s. The run must be quick to replay.
    [[nodiscard]] Simulation replayAside(const EngineFactory& factory, const BigInt& generation) const;

    /// For an engine that has lost its cells: starts again on one of `factory`'s, and leaves a replay to do.
    /// False if it cannot replay.
    [[nodiscard]] bool restartOn(const EngineFactory& factory);

    /// The generation that the engine is at, or on its way to.
    [[nodiscard]] BigInt generation() const;

    /// Rises whenever the engine's cells may have changed.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// False if the cells were too many to keep, so that only drawing can be undone.
    [[nodiscard]] bool canReplay() const { return baseOf(position_).has_value(); }

    [[nodiscard]] std::uint64_t bytes() const;

private:
    using SharedCells = std::shared_ptr<const Cells>;

    struct Start {
        Description description;
        SharedCells cells;  ///< null if they were too many
        std::optional<SoupSetup> soup;
        Origin origin;
    };
    /// The cells that change, as they were and as they become. One that only changes its state is in both.
    struct Paint {
        Pattern killed, born;
        std::optional<Reselection> reselection;

        /// Makes it also what `later` does.
        void append(const Paint& later);
    };
    struct Fill {
        Rect region;
        Soup soup;
    };
    struct Steps {
        BigInt from, to;
        std::map<BigInt, SharedCells> snapshots;
        bool isCutOff = false;  ///< from the Steps before, only so that the present could lie between them

        /// Moves the end of this, and the start of the Steps that follow.
        void meet(Steps& next, const BigInt& generation);
    };
    struct Recredit {
        Credits credits;
    };
    using Change = std::variant<Start, Paint, Fill, Steps, Recredit>;
    struct Entry : Change {
        Revision revision;    ///< that it leads to
        bool isCopy = false;  ///< a Start that is, and the copies after it, are one step

        /// Of the cells.
        [[nodiscard]] bool isEdit() const {
            return std::holds_alternative<Paint>(*this) || std::holds_alternative<Fill>(*this);
        }
    };

    [[nodiscard]] Engine& engine() { return simulation_.engine(); }
    [[nodiscard]] const Limits& limits() const { return simulation_.factory().limits(); }

    /// For going through the log again, which must never leave an entry half done.
    [[nodiscard]] Limits limitsThatCannotStop() const;

    // history.cpp: changing the cells.
    [[nodiscard]] Start startHere(const std::optional<SoupSetup>& soup);
    [[nodiscard]] Paint changeMadeBy(const Pattern& killed, const Pattern& born);
    /// If it fails half way, the cells that it leaves are recorded, with a revision from `next`.
    void changeCells(const std::function<void()>& change, Revision (History::*next)() = &History::nextEdit);
    /// With no revision, the drawing stays the one that it was.
    void record(Change change, std::optional<Revision> revision = std::nullopt);
    [[nodiscard]] Revision nextEdit() { return {revision().document, ++lastNumber_}; }
    [[nodiscard]] Revision nextDocument() { return {++lastNumber_, 0}; }

    [[nodiscard]] SharedCells snapshot() { return std::make_shared<Cells>(engine().snapshot()); }
    void restore(const Description& description, const Cells& cells);
    void apply(const Start& start, const Limits& limits);
    void apply(const Paint& paint);
    void apply(const Fill& fill, const Limits& limits);
    void run(Steps& steps, const BigInt& target, Deadline deadline);

    // history_log.cpp: moving in the log.
    /// The entry from which the first `position` entries can be replayed.
    [[nodiscard]] std::optional<std::size_t> baseOf(std::size_t position) const;
    /// The same, to reach a generation of the last run.
    [[nodiscard]] std::optional<std::size_t> baseFor(const BigInt& generation) const;
    [[nodiscard]] std::size_t indexOfStart(std::size_t position) const;
    [[nodiscard]] const Start& startBefore(std::size_t position) const {
        return std::get<Start>(log_[indexOfStart(position)]);
    }
    [[nodiscard]] const Credits& creditsAt(std::size_t position) const;
    [[nodiscard]] bool hasEditBetween(std::size_t from, std::size_t to) const;
    [[nodiscard]] bool undoesAtOnce(std::size_t position);
    bool moveTo(std::size_t position);
    void arriveAt(std::size_t position);
    void jumpToBase(std::size_t base);

    // history_timeline.cpp: the generations since the last start.
    /// Of the first run, or the end of the timeline.
    [[nodiscard]] std::size_t indexOfFirstRun() const;
    void endTimelineAt(std::size_t position);
    /// Passes over credits. True if Steps then lie just ahead.
    [[nodiscard]] bool reachRunAhead();
    /// Runs within the Steps that lie ahead, and no further than their end.
    void retrace(const BigInt& target, Deadline deadline);
    /// Makes the present the end of the log.
    void dropOrLeaveFuture();
    /// Cuts the Steps at `index` in two.
    void split(std::size_t index, const BigInt& generation);
    void rejoinSteps();
    void eraseEntry(std::size_t index);

    // history_budget.cpp: keeping the log small.
    [[nodiscard]] bool canSnapshot() const;
    void snapshotIfDue(Steps& steps);
    void keepToBudget();
    bool forgetOldest();

    Simulation simulation_;
    Settings settings_;
    std::deque<Entry> log_;
    std::size_t position_ = 1;         ///< the entries that are not undone
    std::size_t applied_ = 1;          ///< the entries that the engine has been through
    std::size_t tip_ = 1;              ///< the end of the timeline: those, and the entries that lie ahead
    std::optional<BigInt> resetFrom_;  ///< a generation
    bool hasBranched_ = false;
    bool stepOpen_ = false;
    Seconds sinceSnapshot_{};
    BigInt replayStart_;  ///< a generation
    std::uint64_t version_ = 0;
    std::uint64_t lastNumber_ = 0;  ///< of a document or an edit
    std::optional<Rect> selection_;
};

}  // namespace vida
