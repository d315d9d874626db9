#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "core/clock.h"
#include "gl/objects.h"
#include "render/annotations.h"

namespace vida {

/// Draws a script's labels and shapes between the board and the panels. A label is painted as in an export,
/// and kept as a texture while it is in view.
class AnnotationLayer {
public:
    /// Within a frame of the panels.
    void draw(const PlacedAnnotations& annotations);
    /// Whether some labels had to wait for another frame.
    [[nodiscard]] bool isBehind() const { return isBehind_; }

private:
    struct Sprite {
        gl::Texture texture;
        bool wasUsed = true;  ///< in the last frame
    };
    using Wording =
        std::tuple<std::string, std::uint32_t, std::uint32_t>;     ///< the text, its ink and its halo
    using Sprites = std::map<std::pair<Wording, double>, Sprite>;  ///< by the size of the em too

    /// After the deadline it paints nothing, and gives one of another size, or the end.
    [[nodiscard]] Sprites::iterator spriteFor(const PlacedLabel& label, Deadline deadline);

    Sprites sprites_;
    bool isBehind_ = false;
};

}  // namespace vida
