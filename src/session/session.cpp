#include "session/session.h"

#include "core/errors.h"
#include "platform/parallel.h"

namespace vida {
namespace {

/// A command that takes longer than this shows its progress.
constexpr Seconds kShortCommand{0.2};

/// In the middle of some work, frames are at least this far apart.
constexpr Seconds kLeastFrameGap{0.015};
constexpr Seconds kProgressGap{0.1};

/// A command waits no longer than this for the steps before it to be shown.
constexpr Seconds kLongestWaitForShowing{0.5};

}  // namespace

Session::Session(const EngineFactory& factory, const Options& options)
    : onNews_(options.onNews), whileClosing_(options.whileClosing) {
    Limits limits = factory.limits().alsoWatchedBy([this](Progress done) { watch(done); });
    limits.listener = [this](const std::string& text) { notify(Notice::Kind::Information, text); };
    SessionState::Hooks hooks{[this](Notice::Kind kind, std::string text) { notify(kind, std::move(text)); },
                              [this] { wake(); }, options.readScore};
    state_ = std::make_unique<SessionState>(factory.with(factory.choice(), limits), options.setup,
                                            options.output, std::move(hooks), options.source);
    publish();
    thread_ = std::thread([this] { run(); });
}

Session::~Session() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
        changed_.notify_one();
    }
    while (whileClosing_ && !closed_) whileClosing_();
    thread_.join();
}

/// A command is a function of the SessionState, which holds the editor, the player and the history.
void Session::run() {
    lowerThreadPriority();  // the window comes first, even where the CPU also does its drawing
    while (waitForWork()) {
        const bool ranCommand = runNextCommand();
        if (!ranCommand && !tryOrReport([&] { state_->work(stepsShown()); })) wake();
        if (isFrameDue()) tryOrReport([&] { publish(); });
    }
    tryOrReport([&] { state_->autosaveLastEdits(); });
    state_.reset();
    closed_ = true;
    onNews_();
}

bool Session::waitForWork() {
    std::unique_lock lock(mutex_);
    while (!closing_ && !frameWanted_) {
        const Deadline due = std::min(nextCommand(), state_->nextWork(stepsShown_));
        if (Clock::now() >= due) break;
        if (due == kNoDeadline) {
            changed_.wait(lock);
        } else {
            changed_.wait_until(lock, due);
        }
    }
    return !closing_;
}

Deadline Session::nextCommand() const {
    if (commands_.empty()) return kNoDeadline;
    if (!state_->hasStepsToShow(stepsShown_)) return {};
    return after(commands_.front().time, kLongestWaitForShowing);
}

bool Session::runNextCommand() {
    Posted next;
    {
        const std::scoped_lock lock(mutex_);
        if (Clock::now() < nextCommand()) return false;
        next = std::move(commands_.front());
        commands_.pop_front();
        frameWanted_ = true;
    }
    runningLabel_ = next.label;
    commandStart_ = Clock::now();
    tryOrReport([&] { next.command(*state_); });
    runningLabel_.reset();
    ++commandsDone_;
    return true;
}

bool Session::tryOrReport(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        if (!runningLabel_) state_->halt();
        notify(Notice::Kind::Error, error.what());
    } catch (const Interrupted&) {
        notify(Notice::Kind::Information, state_->halt());
    } catch (const std::bad_alloc&) {
        state_->halt();
        notify(Notice::Kind::Error, "out of memory");
    } catch (const std::runtime_error& error) {
        state_->halt();
        notify(Notice::Kind::Error, error.what());
    }
    return false;
}

/// Every poll of long work comes here, at a moment when the engine can be read.
void Session::watch(Progress done) {
    bool viewMoved = false;
    {
        const std::scoped_lock lock(mutex_);
        if (closing_) throw Interrupted();
        if (runningCommand() != 0 && runningCommand() == interruptedCommand_) {
            interruptedCommand_ = 0;
            throw Interrupted();
        }
        viewMoved = viewport_ != publishedFor_;
    }
    if (!runningLabel_ || since(commandStart_) < kShortCommand) return;
    if (since(lastPublished_) >= (viewMoved ? kLeastFrameGap : kProgressGap))
        publish(Activity{*runningLabel_, done});
}

bool Session::isFrameDue() const {
    const std::scoped_lock lock(mutex_);
    // Between frames of one piece of work, the work gets at least as much time as they do.
    const bool hasWaited = latestTaken_ && since(lastPublished_) >= std::max(kLeastFrameGap, publishingTook_);
    if (Clock::now() >= nextCommand()) return hasWaited;
    if (frameWanted_ || state_->stepsDone() != latest_->stepsDone) return true;
    const bool isProgressDue = state_->hasActivity() && since(lastPublished_) >= kProgressGap;
    if (state_->isMidWork()) return hasWaited && (state_->hasUnseenCells() || isProgressDue);
    return latest_->midStep || latest_->replaying;
}

void Session::publish(const std::optional<Activity>& activity) {
    const auto start = Clock::now();
    {
        const std::scoped_lock lock(mutex_);
        publishedFor_ = viewport_;
        if (!activity) frameWanted_ = false;
    }
    auto frame = std::make_shared<Frame>(state_->frame(publishedFor_, activity.has_value()));
    if (activity) frame->activity = activity;
    // In the middle of a command the counts may be old, and lack what earlier commands drew.
    if (!activity) commandsShown_ = commandsDone_;
    frame->commandsDone = commandsShown_;
    if (activity) frame->runningCommand = runningCommand();
    {
        const std::scoped_lock lock(mutex_);
        latest_ = std::move(frame);
        latestTaken_ = false;
    }
    lastPublished_ = Clock::now();
    publishingTook_ = lastPublished_ - start;
    onNews_();
}

void Session::notify(Notice::Kind kind, std::string text) {
    {
        const std::scoped_lock lock(mutex_);

        notices_.push_back({kind, std::move(text), runningCommand()});
    }
    onNews_();
}

// The rest is called from other threads.

std::uint64_t Session::post(Command command, std::string label) {
    const std::scoped_lock lock(mutex_);
    commands_.push_back({std::move(command), std::move(label), Clock::now()});
    changed_.notify_one();
    return ++commandsPosted_;
}

void Session::interrupt(std::uint64_t command) {
    const std::scoped_lock lock(mutex_);
    interruptedCommand_ = command;
}

void Session::look(const Viewport& viewport) {
    const std::scoped_lock lock(mutex_);
    if (viewport_ == viewport) return;
    viewport_ = viewport;
    frameWanted_ = true;
    changed_.notify_one();
}

void Session::wake() {
    const std::scoped_lock lock(mutex_);
    frameWanted_ = true;
    changed_.notify_one();
}

std::shared_ptr<const Frame> Session::takeFrame() {
    const std::scoped_lock lock(mutex_);
    latestTaken_ = true;
    if (stepsShown_ != latest_->stepsDone) changed_.notify_one();
    stepsShown_ = latest_->stepsDone;
    return latest_;
}

std::uint64_t Session::stepsShown() const {
    const std::scoped_lock lock(mutex_);
    return stepsShown_;
}

std::vector<Notice> Session::takeNotices() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notices_, {});
}

bool Session::hasNews() const {
    const std::scoped_lock lock(mutex_);
    return !latestTaken_ || !notices_.empty();
}

}  // namespace vida
