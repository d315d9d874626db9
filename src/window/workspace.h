#pragma once

#include "render/renderer.h"
#include "window/autosave.h"
#include "window/editor.h"
#include "window/glfw_window.h"
#include "window/inquest.h"
#include "window/navigator.h"
#include "window/player.h"
#include "window/window.h"

namespace vida {

enum class Dialog { None, Help, Library, NewBoard, Rule, GoTo, Open, SaveAs, Export, Unsaved, Recover };

/// All that the window holds, and what can be done to it. Actions, the mouse and the panels work on this.
/// What its functions throw, attempt() shows.
class Workspace {
public:
    struct Message {
        std::string text;
        bool isError = false;
        Deadline until;
    };

    Workspace(GlfwWindow& window, const WindowOptions& options, const Setup& setup);

    /// Runs `work`. If that throws, it shows why and returns false.
    bool attempt(const std::function<void()>& work);
    void tell(const std::string& text, bool isError = false);
    /// Shown for a while, but not reported.
    void hint(const std::string& text) { message_ = {text, false, deadlineIn(Seconds(6))}; }
    [[nodiscard]] const Message& message() const { return message_; }

    /// Steps, glides and autosaves as is due, and brings the picture up to date.
    void work(Seconds elapsed);
    [[nodiscard]] Deadline nextWork() const;
    [[nodiscard]] std::string title() const;

    [[nodiscard]] Simulation& simulation() { return history.simulation(); }
    [[nodiscard]] Point cellUnder(glm::dvec2 pixel) const {
        return navigator.view().pointAt(pixel + 0.5).cell;
    }
    void fit();
    void setTheme(const Theme& next);

    /// Undoes, redoes or rewinds by calling `move`, and says `otherwise` if there is nowhere to go.
    void travel(const std::function<bool()>& move, const std::string& otherwise);
    void goTo(const BigInt& generation);

    /// Does `work` at once, or if drawing would be lost, once the user agrees.
    void unlessUnsaved(std::function<void()> work);
    void proceedUnsaved();
    [[nodiscard]] bool isUnsaved() const { return editor.edits() != savedEdits_; }
    void quit();
    [[nodiscard]] bool isClosing() const { return closing_; }

    void open(const std::function<Input()>& input);
    void startAfresh(const RuleAndGrid& ruleAndGrid, const std::optional<SoupSetup>& soup);
    void changeRuleAndGrid(const RuleAndGrid& ruleAndGrid);
    void recover(bool wanted);

    /// With no path, to the file last saved as, or else to a new one.
    void save(const std::optional<std::filesystem::path>& path = std::nullopt);
    void takeSnapshot();
    void toggleRecording();
    [[nodiscard]] std::optional<std::int64_t> framesRecorded() const;
    /// A name for new files, from the pattern's.
    [[nodiscard]] std::string stem() const;

    void copy();
    void paste();
    void identify();

    GlfwWindow& screen;
    Machine machine;
    History history;
    Editor editor{history};
    Player player{history};
    Navigator navigator;
    Theme theme;
    Renderer renderer{theme};
    Autosave autosave;
    std::unique_ptr<Inquest> inquest;

    Dialog dialog = Dialog::None;
    std::optional<ExportRequest> wantedExport;
    glm::dvec2 cursor{-1, -1};
    bool grid;
    bool keepsFitting = false;
    bool showsPanels = true;
    bool showsGraph = true;

private:
    void beginAnew(bool fitting);
    void refreshPicture();
    void autosaveIfDue();
    [[nodiscard]] Picture picture();

    std::function<void(std::string_view)> report_;
    std::optional<std::filesystem::path> output_;   ///< from the command line
    std::optional<std::filesystem::path> savedAs_;  ///< until another pattern takes this one's place
    Message message_;
    std::function<void()> afterAgreement_;
    bool closing_ = false;
    std::uint64_t editsAtStart_ = 0;
    std::uint64_t savedEdits_ = 0;
    std::uint64_t seenEdits_ = 0;
    Deadline autosaveDue_ = kNoDeadline;
    std::unique_ptr<FrameWriter> recording_;
    std::string recordingFolder_;
    Extent recordingSize_;

    /// What the renderer last saw. No view means that the cells have changed since.
    std::optional<View> shownView_;
    BigInt shownGeneration_;
};

}  // namespace vida
