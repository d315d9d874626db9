#include "window/minimap.h"

#include <glm/common.hpp>

#include "window/imgui_compat.h"
#include "window/panels.h"

namespace vida {
namespace {

/// A smaller outline gets a ring around it. It is in lines of text.
constexpr float kRingRadius = 0.4F;

ImVec2 onScreen(glm::dvec2 pixel) {
    const ImVec2 corner = ImGui::GetWindowPos();
    return {corner.x + static_cast<float>(pixel.x), corner.y + static_cast<float>(pixel.y)};
}

/// A view that is off the map is marked at the nearest edge.
void markView(const View& map, const View& view) {
    constexpr ImU32 kMark = IM_COL32(255, 255, 255, 255);
    constexpr ImU32 kShadow = IM_COL32(0, 0, 0, 170);  // so that it shows on any theme
    const glm::dvec2 lastPixel(map.size.width - 1, map.size.height - 1);
    const auto pixelOf = [&](glm::dvec2 ofView) {
        return glm::clamp(glm::floor(map.pixelOf(view.pointAt(ofView))), {0, 0}, lastPixel);
    };
    const glm::dvec2 first = pixelOf({0, 0});
    const glm::dvec2 end = pixelOf({view.size.width, view.size.height}) + 1.0;
    const bool isTiny = std::max(end.x - first.x, end.y - first.y) < em(kRingRadius);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [colour, thickness] : {std::pair(kShadow, em(0.19F)), std::pair(kMark, em(0.0625F))}) {
        list.AddRect(onScreen(first), onScreen(end), colour, 0, 0, thickness);
        if (isTiny) list.AddCircle(onScreen((first + end) / 2.0), em(kRingRadius), colour, 0, thickness);
    }
}

/// It covers the panel's border, so that is drawn again.
void drawPicture(const gl::Texture& texture, Extent used) {
    const glm::vec2 textureSize(texture.size().width, texture.size().height);
    const glm::vec2 share = glm::vec2(used.width, used.height) / textureSize;
    const ImVec2 first = onScreen({0, 0});
    const ImVec2 end = onScreen({used.width, used.height});
    const float rounding = ImGui::GetStyle().WindowRounding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImageRounded(imgui_compat::textureId(texture.name()), first, end, {0, 0}, {share.x, share.y},
                         IM_COL32_WHITE, rounding);
    list.AddRect(first, end, ImGui::GetColorU32(ImGuiCol_Border), rounding);
}

}  // namespace

std::optional<CountRequest> Minimap::draw(float top, float bottom) {
    constexpr float kHeightPerWidth = 9.0F / 16;
    const ImVec2 size{std::round(em(kInsetWidth)), std::round(em(kInsetWidth) * kHeightPerWidth)};
    const ImVec2 corner{ImGui::GetIO().DisplaySize.x - size.x - em(0.5F), bottom - size.y};
    if (corner.y < top) return std::nullopt;

    // A map that moved under the pointer would send the view further and further.
    if (!isHeld_) chooseRegion();
    const Extent pixels{static_cast<int>(size.x), static_cast<int>(size.y)};
    const CellShape shape = workspace_.board.navigator.view().shape;
    const View map = View::of(Camera::fitting(region_, pixels, shape), pixels, shape);
    paint(map);

    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("minimap", nullptr, kFixedPanel);
    ImGui::PopStyleVar();
    ImGui::PushClipRect(corner, {corner.x + size.x, corner.y + size.y}, false);
    if (paintedCells_) drawPicture(renderer_->picture(), pixels);
    ImGui::InvisibleButton("map", size);
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    steer(map, {pointer.x - corner.x, pointer.y - corner.y});
    markView(map, workspace_.board.navigator.view());
    ImGui::PopClipRect();
    ImGui::End();
    return Renderer::requestFor(map);
}

/// On the plane the region stays for as long as it serves, so that the map does not shake with the pattern.
void Minimap::chooseRegion() {
    constexpr Coord kMarginsInSide = 8;
    constexpr Coord kLoosestFit = 2;
    const Frame& frame = workspace_.frame();
    if (frame.ruleAndGrid.topology.isBounded()) {
        region_ = frame.ruleAndGrid.topology.extent();
        return;
    }
    const auto sideOf = [](const Rect& cells) { return std::max(cells.width(), cells.height()); };
    const Rect wanted = (frame.statistics.rect() | workspace_.board.navigator.view().cells()) & kEverywhere;
    const bool serves = region_.contains(wanted) && sideOf(region_) <= kLoosestFit * sideOf(wanted);
    if (!serves) region_ = wanted.grown(sideOf(wanted) / kMarginsInSide);
}

void Minimap::paint(const View& map) {
    const std::shared_ptr<const CountedCells>& cells = workspace_.frame().overview;
    const Look& shown = workspace_.board.shownLook();
    const Theme& theme = shown.theme;
    if (cells == paintedCells_ && map == paintedMap_ && theme.stops == colours_) return;
    const std::shared_ptr<const CountedCells> earlier = std::exchange(paintedCells_, cells);
    if (!cells) return;

    const Look look{.theme = theme, .states = shown.states, .hueFromAfar = shown.hueFromAfar};
    if (!renderer_) renderer_.emplace(look);
    renderer_->setLook(look);
    // After any change but a step, a fresh start finds the exposure at once.
    const bool hasStepped = earlier && earlier->jumps == cells->jumps &&
                            earlier->generation < cells->generation &&
                            earlier->counts.grid == cells->counts.grid;
    if (!hasStepped) renderer_->forget();
    renderer_->update({cells, &cells->counts}, map, hasStepped);
    renderer_->drawPicture(false);
    colours_ = theme.stops;
    paintedMap_ = map;
}

/// For the last item.
void Minimap::steer(const View& map, glm::dvec2 pointer) {
    BoardView& board = workspace_.board;
    const float notches = ImGui::IsItemHovered() ? ImGui::GetIO().MouseWheel : 0;
    isHeld_ = ImGui::IsItemActive();
    if (isHeld_ || notches != 0) board.takeCamera();
    if (notches != 0) board.navigator.zoom(notches);
    if (!isHeld_) return;
    const glm::dvec2 size(map.size.width, map.size.height);
    board.navigator.centreOn(map.pointAt(glm::clamp(pointer, {0, 0}, size)));
}

}  // namespace vida
