#pragma once

#include "window/annotation_layer.h"
#include "window/gui.h"
#include "window/input.h"
#include "window/minimap.h"
#include "window/mouse.h"
#include "window/settings_keeper.h"
#include "window/state_palette.h"

namespace vida {

/// A window, and the session behind it. It belongs to the thread that makes it.
class Window {
public:
    /// Throws Failure if it cannot open one. Both threads poll `limits`.
    Window(const WindowOptions& options, const Limits& limits);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Returns when the user closes the window.
    void run();
    /// One turn of that loop: waits a little, and then draws a frame or runs a call of the session's.
    void turn();

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    /// `listener` is called after every frame.
    void onEveryFrame(std::function<void()> listener) { frameListener_ = std::move(listener); }
    /// Unpaced, frames come as fast as they can be drawn.
    void setPaced(bool paced);

private:
    void aimCamera(const ViewOptions& view);
    void beginShowcase();
    void dropInvitationOnceFollowed();
    void followScale();
    [[nodiscard]] int coveredRows() const;
    [[nodiscard]] Seconds interval() const;
    [[nodiscard]] Deadline nextFrame(bool evenToSettle) const;
    void drawWithinCall();
    void doFrame();
    void drawFrame();
    void takeNews();
    void drawPanels(Seconds elapsed, bool cursorOnBoard);
    void drawOverlays(bool cursorOnBoard);
    void updateTitle();

    Limits limits_;
    SettingsFile settingsFile_;
    GlfwWindow glfw_;
    WindowContext context_;
    Gui gui_;
    Workspace workspace_;
    SettingsKeeper settingsKeeper_;
    Mouse mouse_;
    AnnotationLayer annotations_;
    Minimap minimap_;
    StatePalette palette_;
    Menus menus_;
    DialogHost dialogs_;
    InputRouter input_;
    std::function<void()> frameListener_;

    bool isPaced_ = true;
    float scale_ = glfw_.scale();             ///< of the last frame
    std::optional<double> zoomAtInvitation_;  ///< at a scale of 1
    Clock::time_point frameStart_;
    Deadline budgetEnd_;  ///< until then, the session's calls come before the next frame
    Deadline answerDue_;  ///< until then, a frame waits for the session's answer to a click or a key
    Clock::time_point lastPoll_;
    bool isInputUndrawn_ = false;
    int framesToSettle_ = kFramesToSettle;
    Clock::time_point lastTitle_;
    std::uint64_t titleCommands_ = 0;
    std::exception_ptr failure_;
};

}  // namespace vida
