#pragma once

#include "window/workspace.h"

namespace vida {

/// A small picture of the whole board, or on the plane of the pattern and the view. It outlines the view,
/// and a click or a drag on it moves that.
class Minimap {
public:
    explicit Minimap(Workspace& workspace) : workspace_(workspace) {}

    /// Draws it at the window's right edge, just above the row `bottom`, if it fits below `top`. Returns the
    /// counts that it wants, or nothing if it did not fit.
    [[nodiscard]] std::optional<CountRequest> draw(float top, float bottom);

private:
    void chooseRegion();
    void paint(const View& map);
    void steer(const View& map, glm::dvec2 pointer);

    Workspace& workspace_;
    Rect region_;  ///< that it shows
    bool isHeld_ = false;
    std::optional<Renderer> renderer_;

    // What the renderer last saw.
    std::vector<Colour> colours_;
    std::shared_ptr<const CountedCells> paintedCells_;
    View paintedMap_;
};

}  // namespace vida
