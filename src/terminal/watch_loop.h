#pragma once

#include <mutex>

#include "platform/terminal.h"
#include "terminal/key_decoder.h"
#include "terminal/screen_encoder.h"
#include "terminal/viewer.h"

namespace vida {

/// What the engines have to say, kept for the screen. Any thread may add to it.
class NoticeBox {
public:
    void add(const std::string& text);
    [[nodiscard]] Notices take();

private:
    std::mutex mutex_;
    Notices notices_;
};

/// Takes keys, steps and sends frames in turn, and waits for none of them.
class WatchLoop {
public:
    WatchLoop(Terminal& terminal, Viewer& viewer, NoticeBox& notices)
        : terminal_(terminal), viewer_(viewer), notices_(notices) {}

    /// Until the user quits. The terminal must have been taken over.
    void run();

private:
    void takeKeys();
    void takeNews();
    void work();
    void observe();
    void sendFrame();
    /// A limit or a refusal pauses the run, and becomes a message.
    void tryOrPause(const std::function<void()>& action);

    Terminal& terminal_;
    Viewer& viewer_;
    NoticeBox& notices_;
    KeyDecoder keys_;
    ScreenEncoder encoder_;
    bool mustObserve_ = true;
    bool mustSend_ = false;
    Deadline nextProgress_;  ///< when long work is next shown
};

}  // namespace vida
