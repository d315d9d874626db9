#pragma once

#include "window/gui.h"
#include "window/input.h"
#include "window/settings_keeper.h"
#include "window/volume/volume_mouse.h"
#include "window/window_context.h"

namespace vida {

/// The window for three dimensions. It belongs to the thread that makes it.
class VolumeWindow {
public:
    /// Throws Failure if it cannot open one, and what loading does.
    VolumeWindow(const VolumeWindowOptions& options, const Limits& limits);

    /// Returns when the user closes the window. After a signal it keeps unsaved drawing, and throws
    /// Interrupted.
    void run();
    /// One turn of that loop: waits a little, and then takes input, works and draws if there is any need.
    void turn();

    [[nodiscard]] VolumeWorkspace& workspace() { return workspace_; }
    [[nodiscard]] std::uint64_t framesDrawn() const { return framesDrawn_; }

private:
    [[nodiscard]] SolidView::Pace pace();
    [[nodiscard]] Deadline nextFrame();
    [[nodiscard]] Seconds timeToStep();
    void followSize();
    void takeInput();
    void drawWithinCommand();
    void drawFrame();
    void drawPanels(Seconds elapsed);
    void updateTitle();

    Limits limits_;
    SettingsFile settingsFile_;
    GlfwWindow glfw_;
    WindowContext context_;
    Gui gui_;
    VolumeWorkspace workspace_;
    SettingsKeeper settingsKeeper_;
    VolumeMouse mouse_;
    Menus menus_;
    DialogHost dialogs_;
    InputRouter input_;

    Clock::time_point turnStart_;  ///< of the last that drew
    Clock::time_point frameStart_;
    Clock::time_point frameEnd_;
    Clock::time_point lastInput_;
    Clock::time_point lastTitle_;
    int framesToSettle_ = kFramesToSettle;
    std::uint64_t framesDrawn_ = 0;
};

}  // namespace vida
