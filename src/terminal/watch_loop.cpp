#include "terminal/watch_loop.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "terminal/key_bindings.h"

namespace vida {

void NoticeBox::add(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    notices_.push_back(text);
}

Notices NoticeBox::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notices_, {});
}

void WatchLoop::run() {
    observe();
    while (!viewer_.wantsToQuit) {
        work();
        takeNews();
        if (mustObserve_) observe();
        if (mustSend_ && terminal_.isReadyForFrame()) sendFrame();
        takeKeys();
    }
}

void WatchLoop::takeKeys() {
    const WatchedRun& watched = viewer_.watched;
    for (const std::string& key : keys_.decode(terminal_.exchange(watched.nextWork()))) {
        viewer_.dropMessage();
        const bool wasMidWork = watched.isMidWork();
        tryOrPause([&] { pressKey(viewer_, key); });
        mustObserve_ = true;
        if (wasMidWork || !watched.isMidWork()) continue;
        // Keys may come together. The next must find a short step done, and the cells aged by it.
        work();
        observe();
    }
}

void WatchLoop::takeNews() {
    const bool isDamaged = terminal_.takeDamage();
    const Extent size = terminal_.size();
    if (isDamaged || size != viewer_.screenSize()) {
        viewer_.resize(size);
        encoder_.forget();
        mustObserve_ = true;
    }
    if (const Notices notices = notices_.take(); !notices.empty()) {
        viewer_.tell(fmt::format("{}", fmt::join(notices, "; ")));
        mustSend_ = true;
    }
    if (viewer_.dropOldMessage()) mustSend_ = true;
}

void WatchLoop::work() {
    tryOrPause([&] {
        const bool isDone = viewer_.watched.work();
        const bool isProgressDue = viewer_.watched.isMidWork() && Clock::now() >= nextProgress_;
        if (isDone || isProgressDue) mustObserve_ = true;
    });
}

void WatchLoop::observe() {
    // In the middle of a step, looking gets one part of the time in this many.
    constexpr int kLookingShare = 5;
    constexpr Seconds kLeastProgressGap{0.1};
    const Clock::time_point start = Clock::now();
    viewer_.observe();
    nextProgress_ = after(start, std::max(kLeastProgressGap, kLookingShare * since(start)));
    mustObserve_ = false;
    mustSend_ = true;
}

void WatchLoop::sendFrame() {
    const std::string changes = encoder_.changesTo(viewer_.draw());
    if (!changes.empty()) terminal_.sendFrame(changes);
    mustSend_ = false;
}

void WatchLoop::tryOrPause(const std::function<void()>& action) {
    const auto pause = [&](const char* reason) {
        viewer_.watched.halt();
        viewer_.warn(reason);
        mustObserve_ = true;
    };
    try {
        action();
    } catch (const LimitReached& error) {
        pause(error.what());
    } catch (const InputError& error) {
        pause(error.what());
    } catch (const std::bad_alloc&) {
        pause("out of memory");
    }
}

}  // namespace vida
