#pragma once

#include "window/workspace.h"

namespace vida {

/// The panel at the top left that shows a rule's states, and in which a click chooses one to draw with. A few
/// states each have a row with their name. More make a grid, which scrolls.
class StatePalette {
public:
    explicit StatePalette(Workspace& workspace) : workspace_(workspace) {}

    /// Under a rule with two states it draws nothing.
    void draw();

private:
    struct Layout;

    [[nodiscard]] Layout arrange() const;
    void drawHeading(const Layout& layout) const;
    void drawStates(const Layout& layout);
    /// Scrolls to the drawing state when that changes.
    void reveal(const Layout& layout);

    Workspace& workspace_;
    State revealed_ = 1;
};

}  // namespace vida
