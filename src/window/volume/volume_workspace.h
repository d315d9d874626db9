#pragma once

#include <deque>

#include "volume/session/session.h"
#include "window/shell.h"
#include "window/volume/solid_view.h"

namespace vida {

struct VolumeWindowOptions {
    VolumeSetup setup;
    /// Left out, it is load().
    VolumeSession::Loader loader;
    /// The box is a flat pattern's generations, so it can be turned and sliced, but not run or drawn on.
    bool isStack = false;
    MachineOptions machine;
    std::vector<std::filesystem::path> ruleFolders;  ///< for a flat pattern that is opened
    VolumeView look;                                 ///< of its camera, only the angles
    bool namesTheme = false;
    std::optional<Extent> size;
    bool play = false;
    std::optional<BigInt> step;
    std::optional<std::string> output;                  ///< where Ctrl+S saves
    std::optional<std::filesystem::path> settingsFile;  ///< without one, nothing is remembered
    /// Is told all that the window tells its user.
    std::function<void(std::string_view)> report = [](std::string_view) {};
};

/// What the panels show of the session, as it was when the picture took its cells.
struct VolumeStatus {
    VolumeRule rule;
    Space space;
    BigInt generation;
    std::uint64_t population = 0;
    std::string engineName;
    std::string device;
    DocumentView document;
    std::optional<BigInt> earlierDrawing;
};

/// What the keys, the mouse and the panels of the 3D window work on.
///
/// It has one thread, since each generation must pass through the window's context to be seen. The input
/// posts commands, and work() runs them between frames. A long one lets the window draw at its polls.
class VolumeWorkspace final : public Shell {
public:
    using Command = std::function<void(VolumeSession&)>;

    /// Throws what loading does.
    VolumeWorkspace(GlfwWindow& glfw, gl::Context& context, const VolumeWindowOptions& options,
                    const Settings& remembered, const Limits& limits);

    [[nodiscard]] const VolumeStatus& status() const { return status_; }
    [[nodiscard]] const VolumePlayer& player() { return session_.player(); }
    [[nodiscard]] const std::optional<Activity>& activity() const { return activity_; }
    [[nodiscard]] std::string title();
    [[nodiscard]] bool isStack() const { return isStack_ && status_.document.number == 0; }
    [[nodiscard]] bool canDraw() const { return solid.slice && !isLookOnly && !isStack(); }

    [[nodiscard]] const DocumentView& document() const override { return status_.document; }
    [[nodiscard]] SaveFormats saveFormats() const override;
    [[nodiscard]] bool isAwaiting() const override { return commandsDone_ < awaitedCommand_ && !activity_; }
    [[nodiscard]] bool allows(const Binding& binding) const override;
    void openFile(const std::filesystem::path& path) override;
    void openBuiltIn(const EmbeddedFile& file) override;
    void save(const std::optional<std::filesystem::path>& path) override;
    void quit() override;
    void drawAgain() override { window.events().emplace_back(); }
    void saveSnapshot();

    /// If it takes a while, the window shows `label`.
    void post(Command command, std::string label = "Working");
    /// For a command that may bring a dialog or another box, and so change what the next input means.
    void postAndAwait(Command command, std::string label = "Working");
    /// Stops the command that is showing its progress. False if there is none.
    bool interrupt();

    [[nodiscard]] Deadline nextWork();
    /// Runs the commands, steps a run for about `time`, and gives the picture the cells.
    void work(Seconds time);
    /// The time that the last new cells took to make and to take.
    [[nodiscard]] Seconds timeForCells() const { return timeForCells_; }
    /// It is called many times a second during a long command.
    void setFrameDrawer(std::function<void()> drawIfDue) { drawIfDue_ = std::move(drawIfDue); }

    /// For when the window ends without being closed.
    void autosave() { session_.autosave(); }
    /// As VolumeSession::rescue(), but it throws nothing.
    [[nodiscard]] std::string rescue();

    SolidView solid;
    bool isLookOnly = false;
    RateMeter frameRate;

private:
    struct Posted {
        Command command;
        std::string label;
    };

    [[nodiscard]] VolumeSession::Options sessionOptions(const VolumeWindowOptions& options);
    void runNextCommand();
    void tryOrReport(const std::function<void()>& work);
    void watch(Progress done);
    void take(Notice::Kind kind, const std::string& text);
    void takeCells();

    gl::Context& context_;
    Limits limits_;
    bool isStack_;
    std::deque<Posted> commands_;
    std::uint64_t commandsDone_ = 0;
    std::uint64_t awaitedCommand_ = 0;
    std::optional<std::string> runningLabel_;  ///< while a command runs
    Clock::time_point commandStart_;
    std::optional<Activity> activity_;
    bool mustInterrupt_ = false;
    std::function<void()> drawIfDue_;
    VolumeStatus status_;
    std::optional<std::uint64_t> shownVersion_;
    Seconds timeForCells_{};
    Seconds timeSinceCells_{};  ///< that has gone on the next ones
    VolumeSession session_;     ///< last, since its polls and notices use the rest
};

}  // namespace vida
