#include "render/annotation_painter.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "render/label_layout.h"
#include "render/mask.h"

namespace vida {
namespace {

constexpr float kFullLevel = 255;

glm::vec3 levelsOf(Colour colour) {
    return {colour.red, colour.green, colour.blue};
}

// In sRGB, as SVG and compositors do it. In linear light white letters would swell, and black ones thin.
void paintOver(Colour& pixel, glm::vec3 levels, float opacity) {
    const float kept = static_cast<float>(pixel.alpha) / kFullLevel * (1 - opacity);
    const float alpha = opacity + kept;
    const glm::vec4 mixed((levels * opacity + levelsOf(pixel) * kept) / alpha, alpha * kFullLevel);
    const glm::vec<4, std::uint8_t> bytes(glm::round(mixed));
    if (bytes.w > 0) pixel = {bytes.x, bytes.y, bytes.z, bytes.w};
}

/// Paints ink on its halo as one layer, so that the halo does not show through faint ink.
void paintLayer(Picture& picture, const Rect& area, const Mask& ink, const Mask& halo, Colour inkColour,
                Colour haloColour, double opacity) {
    std::size_t at = 0;
    for (Coord y = area.top; y < area.bottom; ++y) {
        for (Coord x = area.left; x < area.right; ++x, ++at) {
            const float inked = ink.coverage()[at];
            const float covered = std::max<float>(inked, halo.coverage()[at]);
            const float share = covered / Mask::kFull * static_cast<float>(opacity);
            if (share <= 0) continue;
            paintOver(picture.pixels[y * picture.size.width + x],
                      glm::mix(levelsOf(haloColour), levelsOf(inkColour), inked / covered), share);
        }
    }
}

void paintShape(Picture& picture, const PlacedShape& shape, const Limits& limits) {
    const std::span contours(&shape.points, 1);
    const Rect area = Mask::areaOf(contours, shape.thickness / 2) & Rect::of(picture.size);
    Mask mask(area, limits);
    if (shape.isFilled) {
        mask.fill(contours);
    } else {
        mask.stroke(shape.points, shape.thickness / 2);
    }
    paintLayer(picture, area, mask, mask, shape.colour, shape.colour, shape.opacity);
}

void paintLabel(Picture& picture, const PlacedLabel& label, const Limits& limits) {
    const std::vector<std::vector<Contour>> letters = lettersOf(label, picture.size);
    Rect area;
    for (const auto& letter : letters) area = area | Mask::areaOf(letter, label.haloWidth());
    area = area & Rect::of(picture.size);
    Mask ink(area, limits);
    Mask halo(area, limits);
    for (const auto& letter : letters) {
        ink.fill(letter);
        for (const Contour& contour : letter) halo.stroke(contour, label.haloWidth());
    }
    paintLayer(picture, area, ink, halo, label.colour, label.halo, label.opacity);
}

}  // namespace

void paintAnnotations(Picture& picture, const PlacedAnnotations& annotations, const Limits& limits) {
    for (const PlacedShape& shape : annotations.shapes) {
        limits.poll();
        paintShape(picture, shape, limits);
    }
    for (const PlacedLabel& label : annotations.labels) {
        limits.poll();
        paintLabel(picture, label, limits);
    }
}

}  // namespace vida
