#include "window/mouse.h"

#include <cmath>

namespace vida {
namespace {

constexpr int kLeftButton = 0;

/// Zoomed out, the brush stays about this many pixels wide, up to a limit in cells.
constexpr double kBrushPixels = 3;
constexpr double kWidestBrush = 512;

Coord brushFor(double zoom) {
    return zoom >= 1 ? 1 : static_cast<Coord>(std::min(std::ceil(kBrushPixels / zoom), kWidestBrush));
}

}  // namespace

void Mouse::handle(const Event& event) {
    switch (event.kind) {
        case Event::Kind::Press:
            return press(event);
        case Event::Kind::Move:
            return move(event.position);
        case Event::Kind::Wheel:
            workspace_.keepsFitting = false;
            return workspace_.navigator.zoom(event.notches, event.position);
        default:
            if (event.code != button_) return;
            if (drag_ == Drag::Draw) workspace_.editor.endStroke();
            drag_ = Drag::None;
    }
}

void Mouse::press(const Event& event) {
    if (isDragging()) return;
    Editor& editor = workspace_.editor;
    button_ = event.code;
    last_ = event.position;
    firstCell_ = workspace_.cellUnder(event.position);
    if (button_ != kLeftButton) {
        drag_ = Drag::Pan;
        workspace_.keepsFitting = false;
    } else if (editor.paste()) {
        editor.stamp(firstCell_);
        if (!event.shift) editor.endPaste();
    } else if (event.shift) {
        drag_ = Drag::Select;
        move(event.position);
    } else if (!workspace_.history.isReplaying()) {
        drag_ = Drag::Draw;
        editor.beginStroke(firstCell_, brushFor(workspace_.navigator.view().zoom));
    }
}

void Mouse::move(glm::dvec2 position) {
    const Point cell = workspace_.cellUnder(position);
    if (drag_ == Drag::Draw) workspace_.editor.continueStroke(cell);
    if (drag_ == Drag::Select) workspace_.editor.select(Rect::at(firstCell_, 1, 1) | Rect::at(cell, 1, 1));
    if (drag_ == Drag::Pan) workspace_.navigator.drag(position - last_);
    last_ = position;
}

}  // namespace vida
