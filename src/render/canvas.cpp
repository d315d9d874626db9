#include "render/canvas.h"

#include "render/squares.h"

namespace vida {

void Canvas::prepare(Extent size, const std::vector<Rect>& parts, glm::vec4 plain) {
    const Extent lastSize = texture_.size();
    texture_.reserve(size, format_);
    if (texture_.size() != lastSize || plain != plain_) {
        texture_.clear(plain);
    } else if (parts != drawn_) {
        Squares stale(texture_.size());
        for (const Rect& part : drawn_) stale.addTouching(part);
        for (const Rect& part : parts) stale.removeWithin(part);
        texture_.clear(plain, stale.runs());
    }
    plain_ = plain;
    drawn_ = parts;
}

}  // namespace vida
