#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "session/session_state.h"

namespace vida {

/// The one owner of an engine and its history. It takes commands, carries them out in order on a thread of
/// its own, steps between them, and publishes frames. Only its destructor waits for that work.
class Session {
public:
    /// Such as `[](SessionState& session) { session.editor().press(cell, 1, false); }`.
    using Command = std::function<void(SessionState&)>;

    struct Options {
        Setup setup;
        std::optional<std::filesystem::path> output;  ///< where to save
        /// Is called on the session's thread when there is a new frame or notice, and when it has closed.
        std::function<void()> onNews = [] {};
        /// The destructor calls it again and again while it waits, in case that thread needs this one.
        std::function<void()> whileClosing;
        std::optional<Source> source;  ///< of `setup`
        ScoreReader readScore;         ///< left out, no pattern has a score
    };

    /// Loads the first pattern on the caller's thread, within the factory's limits. Throws what load() does.
    Session(const EngineFactory& factory, const Options& options);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    /// Stops all work, drops the commands that wait, and ends the engine.
    ~Session();

    /// Returns the command's number, which counts from 1. If it takes a while, frames show `label`.
    std::uint64_t post(Command command, std::string label = "Working");
    /// Makes that command throw Interrupted at its next poll.
    void interrupt(std::uint64_t command);

    /// Frames from now on are for this view.
    void look(const Viewport& viewport);

    /// The latest. A run takes its next step once the last has been taken for showing.
    [[nodiscard]] std::shared_ptr<const Frame> takeFrame();
    [[nodiscard]] std::vector<Notice> takeNotices();
    /// Whether either has anything new.
    [[nodiscard]] bool hasNews() const;

private:
    struct Posted {
        Command command;
        std::string label;
        Clock::time_point time;
    };

    void run();
    /// False if it is time to close.
    [[nodiscard]] bool waitForWork();
    /// When the next command may run. The caller holds the mutex.
    [[nodiscard]] Deadline nextCommand() const;
    [[nodiscard]] bool runNextCommand();
    /// False if it threw.
    bool tryOrReport(const std::function<void()>& work);
    void watch(Progress done);
    /// Its number, or 0 between commands.
    [[nodiscard]] std::uint64_t runningCommand() const { return runningLabel_ ? commandsDone_ + 1 : 0; }
    [[nodiscard]] bool isFrameDue() const;
    [[nodiscard]] std::uint64_t stepsShown() const;
    void publish(const std::optional<Activity>& activity = std::nullopt);
    void notify(Notice::Kind kind, std::string text);
    void wake();

    std::function<void()> onNews_;
    std::function<void()> whileClosing_;

    // Shared between the threads.
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Posted> commands_;
    std::uint64_t commandsPosted_ = 0;
    std::optional<Viewport> viewport_;
    bool frameWanted_ = false;
    std::shared_ptr<const Frame> latest_;
    bool latestTaken_ = false;
    std::uint64_t stepsShown_ = 0;
    std::vector<Notice> notices_;
    std::uint64_t interruptedCommand_ = 0;
    bool closing_ = false;
    std::atomic<bool> closed_ = false;

    // The session's thread's own.
    std::unique_ptr<SessionState> state_;
    std::uint64_t commandsDone_ = 0;
    std::uint64_t commandsShown_ = 0;
    std::optional<Viewport> publishedFor_;
    std::optional<std::string> runningLabel_;  ///< while a command runs
    Clock::time_point commandStart_;
    Clock::time_point lastPublished_;
    Seconds publishingTook_{};

    std::thread thread_;
};

}  // namespace vida
