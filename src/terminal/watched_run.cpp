#include "terminal/watched_run.h"

#include "core/errors.h"
#include "gl/objects.h"

namespace vida {
namespace {

/// A terminal does not tell its display's rate, so a frame is that of the usual one.
constexpr Seconds kTerminalFrame{1.0 / 60};

/// However slow a generation is, a key waits for about this long.
constexpr Seconds kWorkBetweenKeys{0.012};

std::vector<std::uint32_t> binsFrom(const gl::Texture& texture, const BinGrid& grid) {
    std::vector<std::uint32_t> bins(grid.size().area());
    texture.download(Rect::of(grid.size()), bins.data());
    return bins;
}

std::shared_ptr<const CountedCells> broughtToHost(CountedCells cells) {
    Counts& counts = cells.counts;
    counts.onHost = binsFrom(*counts.onGpu, counts.grid);
    if (counts.tintsOnGpu) counts.tintsOnHost = binsFrom(*counts.tintsOnGpu, counts.grid);
    counts.onGpu = counts.tintsOnGpu = nullptr;
    return std::make_shared<CountedCells>(std::move(cells));
}

History historyOf(Simulation simulation, const std::optional<SoupSetup>& soup) {
    const History::Settings settings = History::Settings::within(simulation.factory().limits());
    return {std::move(simulation), soup, settings};
}

}  // namespace

WatchedRun::WatchedRun(Simulation simulation, const std::optional<SoupSetup>& soup)
    : history_(historyOf(std::move(simulation), soup)) {}

void WatchedRun::stepBack() {
    player_.setRunning(false);
    beginReplay(history_.seek(history_.generation() - 1));
}

void WatchedRun::reset() {
    player_.setRunning(false);
    beginReplay(history_.reset());
}

void WatchedRun::beginReplay(bool hasMoved) {
    if (hasMoved) return observer_.noteJump();
    if (history_.canReplay()) throw InputError("this is the start");
    throw InputError("this board is too large to keep a history of");
}

void WatchedRun::halt() {
    player_.setRunning(false);
    if (isReplaying()) history_.stopReplay();
}

Deadline WatchedRun::nextWork() const {
    return isMidWork() ? Deadline() : std::max(player_.nextStep(), nextFrame_);
}

bool WatchedRun::work() {
    if (Clock::now() < nextWork()) return false;
    if (isReplaying()) {
        history_.replay(deadlineIn(kWorkBetweenKeys));
        return !isReplaying();
    }
    if (!player_.isMidStep()) {
        player_.beginStep(false);
        // A frame that is a little late does not put off the rest.
        nextFrame_ = after(std::max(nextFrame_, deadlineIn(-kTerminalFrame / 2)), kTerminalFrame);
    }
    return player_.work(deadlineIn(kWorkBetweenKeys));
}

Frame WatchedRun::observe(const Viewport& viewport) {
    observer_.count(viewport, isReplaying());
    if (!isReplaying()) observer_.takeStatistics(player_.isFlatOut());
    Frame frame{.generation = history_.generation()};
    observer_.fillIn(frame);
    if (frame.cells->counts.onGpu) frame.cells = broughtToHost(*frame.cells);
    return frame;
}

}  // namespace vida
