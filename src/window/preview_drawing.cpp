#include "window/preview_drawing.h"

#include <cmath>

#include "window/cell_drawing.h"
#include "window/workspace.h"

namespace vida {

int thumbnailSideFor(float pixels) {
    return static_cast<int>(pixels - em(0.4F));
}

void drawThumbnail(const Preview& preview, float pixels) {
    const Pattern& thumbnail = preview.thumbnail;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({pixels, pixels});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + pixels, corner.y + pixels}, IM_COL32(10, 12, 24, 255), em(0.25F));
    if (thumbnail.empty()) return;

    const Extent cells = thumbnail.bounds().size();
    const float room = static_cast<float>(thumbnailSideFor(pixels));
    float zoom = std::min(room / static_cast<float>(std::max(cells.width, cells.height)), em(0.5F));
    if (zoom > 1) zoom = std::floor(zoom);
    const ImVec2 origin{std::round(corner.x + (pixels - static_cast<float>(cells.width) * zoom) / 2),
                        std::round(corner.y + (pixels - static_cast<float>(cells.height) * zoom) / 2)};
    drawCells(list, thumbnail, origin, zoom, {kAccent, preview.states});
}

void drawAgainWhileReading(Workspace& workspace, const PreviewReader& reader) {
    // Each command that is done brings a frame.
    const bool isFrameComing = workspace.frame().commandsDone < workspace.commandsPosted();
    if (reader.isBusy() && !isFrameComing) workspace.post([](SessionState& /*session*/) {});
}

}  // namespace vida
