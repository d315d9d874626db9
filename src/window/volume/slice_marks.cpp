#include "window/volume/slice_marks.h"

#include <glm/geometric.hpp>

#include "window/panel_style.h"

namespace vida {
namespace {

using FaceCorners = std::array<ImVec2, 4>;

/// Of the cells' face on the slice, clockwise. Nothing if some of it is behind the eye.
std::optional<FaceCorners> cornersOnSlice(const SolidView& solid, const Box& cells) {
    const VolumeSlice& slice = solid.slice.value();
    const int across = (slice.axis + 1) % 3;
    const int along = (slice.axis + 2) % 3;
    const OrbitCamera& camera = solid.orbiter.camera();
    FaceCorners corners;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        glm::dvec3 place = cells.low;
        place[slice.axis] = slice.faceFor(camera);
        if (corner == 1 || corner == 2) place[across] = cells.high[across];
        if (corner >= 2) place[along] = cells.high[along];
        const std::optional<glm::dvec2> pixel = camera.pixelOf(place, solid.orbiter.size());
        if (!pixel) return std::nullopt;
        corners.at(corner) = pointOf(*pixel);
    }
    if (slice.cutFor(camera).keep == VolumeCut::Keep::Low) std::ranges::reverse(corners);
    return corners;
}

ImU32 inkOf(const Theme& theme, int alpha) {
    return theme.isLight() ? IM_COL32(0, 0, 0, alpha) : IM_COL32(255, 255, 255, alpha);
}

/// Only the part that is well ahead of the eye.
void drawLineInSpace(const Orbiter& orbiter, glm::dvec3 from, glm::dvec3 to, ImU32 colour) {
    constexpr double kNearest = 0.5;  // cells
    const OrbitCamera& camera = orbiter.camera();
    const auto depthOf = [&](glm::dvec3 place) { return glm::dot(place - camera.eye(), camera.forward()); };
    if (depthOf(from) > depthOf(to)) std::swap(from, to);
    if (depthOf(to) <= kNearest) return;
    if (depthOf(from) < kNearest)
        from += (to - from) * (kNearest - depthOf(from)) / (depthOf(to) - depthOf(from));
    const glm::vec2 first = camera.pixelOf(from, orbiter.size()).value();
    const glm::vec2 last = camera.pixelOf(to, orbiter.size()).value();
    ImGui::GetBackgroundDrawList()->AddLine({first.x, first.y}, {last.x, last.y}, colour);
}

}  // namespace

void drawSliceGrid(const SolidView& solid) {
    constexpr double kFaintestCellSize = 5;  // in pixels
    constexpr double kClearestCellSize = 14;
    constexpr double kClearestAlpha = 70;
    constexpr int kReach = 200;  // in cells, from the one in the middle of the window
    const VolumeSlice& slice = solid.slice.value();
    const OrbitCamera& camera = solid.orbiter.camera();
    const Extent size = solid.orbiter.size();
    const glm::dvec2 middlePixel = glm::dvec2(size.width, size.height) / 2.0;
    const Int3 middle = slice.cellAt(middlePixel, camera, size, solid.box()).value_or(Int3(camera.target));
    const double cellSize =
        OrbitCamera::focalLength(size) / glm::distance(camera.eye(), glm::dvec3(middle) + 0.5);
    const double clarity = (cellSize - kFaintestCellSize) / (kClearestCellSize - kFaintestCellSize);
    if (clarity <= 0) return;

    // Grey shows both on the cells and between them.
    const ImU32 colour = IM_COL32(128, 140, 160, static_cast<int>(kClearestAlpha * std::min(clarity, 1.0)));
    const Box shown = Box{middle - kReach, middle + kReach} & solid.box();
    for (int across = 0; across < Int3::length(); ++across) {
        if (across == slice.axis) continue;
        glm::dvec3 from = shown.low;
        glm::dvec3 to = shown.high;
        from[slice.axis] = to[slice.axis] = slice.faceFor(camera);
        for (int line = shown.low[across] + 1; line < shown.high[across]; ++line) {
            from[across] = to[across] = line;
            drawLineInSpace(solid.orbiter, from, to, colour);
        }
    }
}

void markCell(const SolidView& solid, Int3 cell) {
    constexpr int kAlphaOfLines = 18;
    constexpr int kAlphaOfCell = 70;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto fill = [&](const FaceCorners& corners, int alpha) {
        list.AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()),
                                 inkOf(solid.theme(), alpha));
    };
    const Box one = Box::at(cell, Int3(1));
    for (int axis = 0; axis < Int3::length(); ++axis) {
        if (axis == solid.slice.value().axis) continue;
        Box line = one;
        line.low[axis] = 0;
        line.high[axis] = solid.box().high[axis];
        if (const auto corners = cornersOnSlice(solid, line)) fill(*corners, kAlphaOfLines);
    }
    if (const auto corners = cornersOnSlice(solid, one)) {
        fill(*corners, kAlphaOfCell);
        list.AddQuad((*corners)[0], (*corners)[1], (*corners)[2], (*corners)[3], kAmber, em(0.11F));
    }
}

}  // namespace vida
