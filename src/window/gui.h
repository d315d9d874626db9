#pragma once

#include <set>

#include "window/glfw_window.h"

namespace vida {

/// Dear ImGui's life: its look, its share of the events, and its frames. It works in framebuffer pixels.
class Gui {
public:
    explicit Gui(GlfwWindow& screen);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Ask between frames.
    [[nodiscard]] bool isOverPanel(glm::dvec2 position) const;
    /// A menu or a dialog is open, or a control is being held.
    [[nodiscard]] bool hasAllInput() const;
    /// A button of the mouse went down on a panel, and is not yet up.
    [[nodiscard]] bool holdsButton() const { return !heldButtons_.empty(); }

    /// True if it needs a frame to see this event before it is given another.
    bool take(const Event& event);

    void beginFrame(Seconds elapsed);
    void endFrame();

private:
    void setScale(float scale);
    bool takeButton(const Event& event);
    bool takeKey(const Event& event);

    GlfwWindow& screen_;
    float scale_ = 0;
    std::set<int> heldButtons_;  ///< as ImGui was last told
    std::set<int> heldKeys_;
};

}  // namespace vida
