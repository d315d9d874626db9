#pragma once

#include <vector>

#include "gl/objects.h"

namespace vida {

/// A texture of which each frame draws some parts, while the rest is one plain colour. Only what the last
/// frame drew and this one will not is cleared, since a software driver takes long to clear it all.
class Canvas {
public:
    explicit Canvas(gl::PixelFormat format) : format_(format) {}

    /// Makes the texture at least that large, and plain outside `parts`, which the caller must then draw.
    void prepare(Extent size, const std::vector<Rect>& parts, glm::vec4 plain = {});

    [[nodiscard]] const gl::Texture& texture() const { return texture_; }

private:
    gl::PixelFormat format_;
    gl::Texture texture_;
    glm::vec4 plain_{};
    std::vector<Rect> drawn_;
};

}  // namespace vida
