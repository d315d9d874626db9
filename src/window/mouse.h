#pragma once

#include "window/workspace.h"

namespace vida {

/// What the mouse does on the board: draw, select, place a paste, pan and zoom.
class Mouse {
public:
    explicit Mouse(Workspace& workspace) : workspace_(workspace) {}

    void handle(const Event& event);

    /// From a press on the board to its release, all the mouse's events belong here.
    [[nodiscard]] bool isDragging() const { return drag_ != Drag::None; }

private:
    enum class Drag { None, Draw, Select, Pan };

    void press(const Event& event);
    void move(glm::dvec2 position);

    Workspace& workspace_;
    Drag drag_ = Drag::None;
    int button_ = 0;
    glm::dvec2 last_{};
    Point firstCell_;
};

}  // namespace vida
