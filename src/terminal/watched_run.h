#pragma once

#include "session/observer.h"
#include "session/player.h"

namespace vida {

/// A pattern that is run, stepped and taken back, but never edited. Its work is done in short slices on the
/// caller's thread, which may then own an OpenGL context.
class WatchedRun {
public:
    /// If the cells are exactly `soup`, it stands in for a copy of them.
    WatchedRun(Simulation simulation, const std::optional<SoupSetup>& soup);

    [[nodiscard]] Player& player() { return player_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] const RuleAndGrid& ruleAndGrid() const { return history_.simulation().ruleAndGrid(); }
    [[nodiscard]] const Credits& credits() const { return history_.credits(); }
    [[nodiscard]] bool isReplaying() const { return history_.isReplaying(); }
    [[nodiscard]] bool isMidWork() const { return isReplaying() || player_.isMidStep(); }

    // These pause, and leave the rest to work(). They throw InputError if there is nowhere to go.
    void stepBack();
    void reset();

    /// Ends any run, step or replay.
    void halt();

    /// When work() will next have something to do.
    [[nodiscard]] Deadline nextWork() const;
    /// A slice of it, if it is due. True if that ends a step or a replay. Throws as Engine::advance() does.
    bool work();

    /// Only the cells, their generation and the statistics are filled in. The counts are on the host. During
    /// a replay the cells stay as they were.
    [[nodiscard]] Frame observe(const Viewport& viewport);
    [[nodiscard]] Statistics statistics() { return history_.engineOnTheWay().statistics(); }

private:
    void beginReplay(bool hasMoved);

    History history_;
    Player player_{history_};
    Observer observer_{history_};
    Deadline nextFrame_;
};

}  // namespace vida
