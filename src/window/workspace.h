#pragma once

#include "session/session.h"
#include "window/edit_tools.h"
#include "window/pictures.h"
#include "window/recorder.h"
#include "window/shell.h"
#include "window/shot.h"
#include "window/timeline_panel.h"
#include "window/verdict_tools.h"
#include "window/window_context.h"
#include "window/window_options.h"

namespace vida {

/// The window's side of a session: what the keys, the mouse and the panels work on. They read the latest
/// frame and post commands, and never wait.
class Workspace final : public Shell {
public:
    Workspace(GlfwWindow& glfw, WindowContext& context, const EngineFactory& factory,
              const WindowOptions& options, const Settings& remembered);

    [[nodiscard]] const Frame& frame() const { return *frame_; }
    [[nodiscard]] std::uint64_t memory() const { return memory_; }
    [[nodiscard]] const DocumentView& document() const override { return frame_->document; }
    [[nodiscard]] SaveFormats saveFormats() const override;
    [[nodiscard]] std::vector<std::filesystem::path> ruleFolders() const override { return ruleFolders_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] OnScreen onScreen() const;
    /// Whether a hint would cover no message, nor a script's words.
    [[nodiscard]] bool hasRoomForHint() const {
        return messages.current().text.empty() && !frame_->place.score;
    }
    [[nodiscard]] bool isDialogAside() const override {
        return dialog == exportDialog || dialog == infoDialog || dialog == censusDialog;
    }
    [[nodiscard]] bool showsViewfinder() const { return dialog == exportDialog || framing; }
    [[nodiscard]] bool isFraming() const override { return framing.has_value(); }
    void endFraming(bool keepsView) override;
    [[nodiscard]] bool allows(const Binding& binding) const override;

    /// As Session::post().
    std::uint64_t post(Session::Command command, std::string label = "Working");
    /// For a command that may bring a dialog or another board, and so change what the next input means.
    void postAndAwait(Session::Command command, std::string label = "Working");
    /// A command that is refused, if by its turn another pattern has replaced the one now shown.
    [[nodiscard]] Session::Command forThisPattern(Session::Command command) const;
    [[nodiscard]] bool isAwaiting() const override;
    void drawAgain() override;

    /// Takes the session's latest frame and its notices.
    void takeNews();
    [[nodiscard]] bool hasNews() const { return session_.hasNews(); }
    /// Tells the session what is now in view.
    void look(bool cursorOnBoard);

    void open(std::function<Input()> input, std::optional<Source> source = std::nullopt);
    /// A rule file changes the rule, and leaves the cells.
    void openFile(const std::filesystem::path& path) override;
    void openBuiltIn(const EmbeddedFile& file) override;
    void save(const std::optional<std::filesystem::path>& path) override;
    /// Stops the command that is showing its progress, or else the wait for a cell to pick; or else does
    /// SessionState::cancel().
    void cancel();
    void quit() override { closeFor(std::nullopt); }
    /// As SessionState::rescue(), once the window can no longer draw. This alone waits.
    [[nodiscard]] std::string rescue();
    // For use within a command.
    [[nodiscard]] std::string readClipboard();
    void writeClipboard(const std::string& text);

    BoardView board;
    Director director;
    Pictures pictures;
    Recorder recorder{pictures};
    EditTools editTools;
    VerdictTools verdictTools;
    TimelinePanel timeline;
    Shot shot;
    std::optional<Shot::Mark> framing;  ///< that the export dialog has made way for
    bool showsGraph = true;
    bool showsMinimap = false;
    std::optional<CountRequest> overview;  ///< that the minimap needs, while it can be seen
    RateMeter frameRate;

private:
    void showNewBoard(const Frame& earlier);
    void take(const Notice& notice);
    void closeFor(const std::optional<std::string>& pattern);
    /// These two are for use within a command. `pattern` is the name of one for the 3D window.
    void closeUnlessUnsaved(SessionState& session, const std::optional<std::string>& pattern);
    void openOrHandOver(SessionState& session, Input input, const std::optional<Source>& source);

    WindowContext& context_;
    std::uint64_t memory_;
    std::vector<std::filesystem::path> ruleFolders_;
    std::shared_ptr<const Frame> frame_;
    std::uint64_t awaitedCommand_ = 0;
    Deadline awaitedUntil_;
    Session session_;  ///< last, since its commands use the rest
};

/// How the label starts of the one command that quitting interrupts.
inline constexpr std::string_view kExporting = "Exporting";

}  // namespace vida
