#include "window/annotation_layer.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <vector>

#include "render/annotation_painter.h"
#include "render/label_layout.h"
#include "window/imgui_compat.h"
#include "window/panel_style.h"

namespace vida {
namespace {

constexpr double kLongestSpriteSide = 2048;

ImU32 packed(Colour colour, double opacity = 1) {
    return IM_COL32(colour.red, colour.green, colour.blue, std::lround(255 * opacity));
}

/// One of few, so that a zoom need not paint a label again at every frame. It is enlarged if it is huge.
double sizeToPaint(const PlacedLabel& label) {
    constexpr double kLargestWhole = 40;
    constexpr double kSizesInDoubling = 6;
    constexpr double kMostPixels = 1 << 19;
    const glm::dvec2 room = roomOf(label);
    const double shrinking = std::min(
        {1.0, kLongestSpriteSide / std::max(room.x, room.y), std::sqrt(kMostPixels / (room.x * room.y))});
    const double size = label.size * shrinking;
    if (shrinking == 1 && size <= kLargestWhole) return std::round(size);
    return std::exp2(std::floor(std::log2(size) * kSizesInDoubling) / kSizesInDoubling);
}

/// Upright and opaque, in the middle of the texture, whose sides are even.
gl::Texture paintSprite(PlacedLabel label, double size) {
    label.size = size;
    label.angle = 0;
    label.opacity = 1;
    label.centre = glm::ceil(glm::clamp(roomOf(label), 1.0, kLongestSpriteSide) / 2.0);
    const Extent pixels{2 * static_cast<int>(label.centre.x), 2 * static_cast<int>(label.centre.y)};
    // Clear pixels have the halo's colour, since filtering mixes them in.
    const Colour clear{label.halo.red, label.halo.green, label.halo.blue, 0};
    Picture picture{pixels, std::vector(pixels.area(), clear)};
    paintAnnotations(picture, {.labels = {std::move(label)}}, {});

    gl::Texture texture(pixels, gl::kColour);
    texture.setFilter(GL_LINEAR);
    texture.upload(Rect::of(pixels), picture.pixels.data());
    return texture;
}

void drawSprite(const gl::Texture& texture, const PlacedLabel& label, double scale) {
    const glm::dvec2 half = glm::dvec2(texture.size().width, texture.size().height) * scale / 2.0;
    const glm::dvec2 along(std::cos(glm::radians(label.angle)), std::sin(glm::radians(label.angle)));
    const glm::dvec2 right = along * half.x;
    const glm::dvec2 down = glm::dvec2(-along.y, along.x) * half.y;
    const glm::dvec2 centre = glm::round(label.centre);  // where it is sharpest
    ImGui::GetBackgroundDrawList()->AddImageQuad(
        imgui_compat::textureId(texture.name()), pointOf(centre - right - down),
        pointOf(centre + right - down), pointOf(centre + right + down), pointOf(centre - right + down),
        {0, 0}, {1, 0}, {1, 1}, {0, 1}, packed({255, 255, 255}, label.opacity));
}

/// Each segment by itself, since ImGui's joins make spikes of sharp corners.
void drawStroked(const PlacedShape& shape) {
    constexpr double kThinnestWithRoundJoins = 3;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImU32 colour = packed(shape.colour, shape.opacity * std::min(shape.thickness, 1.0));
    const auto thickness = static_cast<float>(shape.thickness);
    for (std::size_t end = 0; end < shape.points.size(); ++end) {
        const ImVec2 point = pointOf(shape.points[end]);
        if (shape.thickness >= kThinnestWithRoundJoins && shape.opacity == 1)
            list.AddCircleFilled(point, thickness / 2, colour);
        if (end == 0) continue;
        list.PathLineTo(pointOf(shape.points[end - 1]));
        list.PathLineTo(point);
        list.PathStroke(colour, 0, thickness);
    }
}

/// Row by row, by the non-zero rule, since ImGui fills only convex shapes.
void drawFilled(const PlacedShape& shape) {
    const ImU32 colour = packed(shape.colour, shape.opacity);
    const auto [top, bottom] =
        std::ranges::minmax(shape.points, {}, [](glm::dvec2 point) { return point.y; });
    const int lastRow = static_cast<int>(std::min<double>(bottom.y, ImGui::GetIO().DisplaySize.y));
    std::vector<std::pair<float, int>> crossings;  // where, and which way
    for (int row = static_cast<int>(std::max(top.y, 0.0)); row <= lastRow; ++row) {
        const double y = row + 0.5;
        crossings.clear();
        glm::dvec2 from = shape.points.back();
        for (const glm::dvec2 to : shape.points) {
            if ((from.y <= y) != (to.y <= y))
                crossings.emplace_back(glm::mix(from.x, to.x, (y - from.y) / (to.y - from.y)),
                                       to.y > y ? 1 : -1);
            from = to;
        }
        std::ranges::sort(crossings);
        int winding = 0;
        float left = 0;
        for (const auto& [x, way] : crossings) {
            if (winding == 0) left = x;
            winding += way;
            if (winding != 0) continue;
            const auto rowTop = static_cast<float>(row);
            ImGui::GetBackgroundDrawList()->AddRectFilled({left, rowTop}, {x, rowTop + 1}, colour);
        }
    }
}

}  // namespace

void AnnotationLayer::draw(const PlacedAnnotations& annotations) {
    constexpr Seconds kTimeToPaint{0.008};
    std::erase_if(sprites_, [](const auto& entry) { return !entry.second.wasUsed; });
    for (auto& [key, sprite] : sprites_) sprite.wasUsed = false;
    isBehind_ = false;

    for (const PlacedShape& shape : annotations.shapes)
        shape.isFilled ? drawFilled(shape) : drawStroked(shape);
    const Deadline deadline = deadlineIn(kTimeToPaint);
    for (const PlacedLabel& label : annotations.labels) {
        const auto found = spriteFor(label, deadline);
        if (found == sprites_.end()) continue;
        auto& [key, sprite] = *found;
        sprite.wasUsed = true;
        drawSprite(sprite.texture, label, label.size / key.second);
    }
}

AnnotationLayer::Sprites::iterator AnnotationLayer::spriteFor(const PlacedLabel& label, Deadline deadline) {
    const Wording wording{label.text, packed(label.colour), packed(label.halo)};
    const double size = sizeToPaint(label);
    if (const auto same = sprites_.find({wording, size}); same != sprites_.end()) return same;
    if (Clock::now() < deadline)
        return sprites_.emplace(std::pair(wording, size), Sprite{paintSprite(label, size)}).first;
    isBehind_ = true;
    const auto other = sprites_.lower_bound({wording, 0});
    return other != sprites_.end() && other->first.first == wording ? other : sprites_.end();
}

}  // namespace vida
