#pragma once

#include "session/session.h"
#include "window/dialog_names.h"
#include "window/edit_tools.h"
#include "window/messages.h"
#include "window/pictures.h"
#include "window/recorder.h"
#include "window/settings.h"
#include "window/shot.h"
#include "window/timeline_panel.h"
#include "window/verdict_tools.h"
#include "window/window_context.h"
#include "window/window_options.h"

namespace vida {

/// The window's side of a session: what the keys, the mouse and the panels work on. They read the latest
/// frame and post commands, and never wait.
class Workspace {
public:
    Workspace(GlfwWindow& glfw, WindowContext& context, const EngineFactory& factory,
              const WindowOptions& options);

    [[nodiscard]] const Frame& frame() const { return *frame_; }
    [[nodiscard]] std::uint64_t memory() const { return memory_; }
    /// Of --rules.
    [[nodiscard]] const std::vector<std::filesystem::path>& ruleFolders() const { return ruleFolders_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] OnScreen onScreen() const;
    /// Whether a hint would cover no message, nor a script's words.
    [[nodiscard]] bool hasRoomForHint() const {
        return messages.current().text.empty() && !frame_->place.score;
    }
    /// Whether the open dialog leaves the board in sight, to be panned and zoomed.
    [[nodiscard]] bool isDialogAside() const {
        return dialog == exportDialog || dialog == infoDialog || dialog == censusDialog;
    }
    [[nodiscard]] bool showsViewfinder() const { return dialog == exportDialog || framing; }

    /// As Session::post().
    std::uint64_t post(Session::Command command, std::string label = "Working");
    /// For a command that may bring a dialog or another board, and so change what the next input means.
    void postAndAwait(Session::Command command, std::string label = "Working");
    /// A command that is refused, if by its turn another pattern has replaced the one now shown.
    [[nodiscard]] Session::Command forThisPattern(Session::Command command) const;
    /// Whether keys and clicks should wait a moment for such a command.
    [[nodiscard]] bool isAwaiting() const;

    /// Takes the session's latest frame and its notices.
    void takeNews();
    [[nodiscard]] bool hasNews() const { return session_.hasNews(); }
    /// Tells the session what is now in view.
    void look(bool cursorOnBoard);

    void open(std::function<Input()> input, std::optional<Source> source = std::nullopt);
    /// A rule file changes the rule, and leaves the cells.
    void openFile(const std::filesystem::path& path);
    void save(const std::optional<std::filesystem::path>& path = std::nullopt);
    /// Stops the command that is showing its progress, or else the wait for a cell to pick; or else does
    /// SessionState::cancel().
    void cancel();
    void quit();
    /// As SessionState::rescue(), once the window can no longer draw. This alone waits.
    [[nodiscard]] std::string rescue();
    [[nodiscard]] bool isClosing() const { return closing_; }
    // For use within a command.
    [[nodiscard]] std::string readClipboard();
    void writeClipboard(const std::string& text);

    /// If the last command posted fails, that dialog opens again, and takeRefusal() gives the reason.
    void reopenOnFailure(Dialog submitted);
    [[nodiscard]] bool hasRefusal() const { return refusal_.has_value(); }
    [[nodiscard]] std::optional<std::string> takeRefusal() { return std::exchange(refusal_, std::nullopt); }
    [[nodiscard]] std::uint64_t commandsPosted() const { return commandsPosted_; }

    GlfwWindow& window;
    Settings settings;
    BoardView board;
    Director director;
    Pictures pictures;
    Recorder recorder{pictures};
    Messages messages;
    EditTools editTools;
    VerdictTools verdictTools;
    TimelinePanel timeline;
    Shot shot;
    std::optional<Shot::Mark> framing;  ///< that the export dialog has made way for
    Dialog dialog = nullptr;
    glm::dvec2 cursor = kOutsideWindow;
    bool showsPanels = true;
    bool showsGraph = true;
    bool showsMinimap = false;
    std::optional<CountRequest> overview;  ///< that the minimap needs, while it can be seen
    RateMeter frameRate;

private:
    void showNewBoard(const Frame& earlier);
    void take(const Notice& notice);

    WindowContext& context_;
    std::uint64_t memory_;
    std::vector<std::filesystem::path> ruleFolders_;
    std::shared_ptr<const Frame> frame_;
    std::uint64_t commandsPosted_ = 0;
    std::uint64_t awaitedCommand_ = 0;
    Deadline awaitedUntil_;
    Dialog submittedDialog_ = nullptr;
    std::uint64_t submittedCommand_ = 0;
    std::optional<std::string> refusal_;
    bool closing_ = false;
    Session session_;  ///< last, since its commands use the rest
};

/// How the label starts of the one command that quitting interrupts.
inline constexpr std::string_view kExporting = "Exporting";

}  // namespace vida
