#include <cmath>
#include <glm/common.hpp>

#include "render/label_layout.h"
#include "window/panels.h"

namespace vida {
namespace {

constexpr ImGuiWindowFlags kNote =
    kFixedPanel | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs;
constexpr ImU32 kAlphaBits = 0xFF000000;
constexpr std::uint64_t kMostCellsPreviewed = 50'000;
constexpr float kGraphHeight = 3.25F;  ///< in lines of text

ImU32 withAlpha(ImU32 colour, ImU32 alpha) {
    return (colour & ~kAlphaBits) | alpha << 24;
}

/// Far pixels are brought to just outside the window, where floats can hold them.
ImVec2 pixelOf(const View& view, Point cell) {
    const glm::dvec2 pixel = glm::clamp(glm::round(view.pixelOf(cell)), {-8, -8},
                                        glm::dvec2(view.size.width, view.size.height) + 8.0);
    return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

void outline(const View& view, const Rect& cells, ImU32 colour, ImU32 fillAlpha) {
    const ImVec2 first = pixelOf(view, cells.corner());
    const ImVec2 last = pixelOf(view, {cells.right, cells.bottom});
    ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, withAlpha(colour, fillAlpha));
    ImGui::GetBackgroundDrawList()->AddRect(first, {last.x + 1, last.y + 1}, colour);
}

void drawGraph(const std::deque<PopulationSample>& samples, float bottom) {
    const ImVec2 size{em(kInsetWidth), em(kGraphHeight)};
    const ImVec2 corner{ImGui::GetIO().DisplaySize.x - size.x - em(0.5F), bottom - size.y};
    const auto [least, most] = std::ranges::minmax(samples, {}, &PopulationSample::population);
    const double span = std::max(most.population - least.population, 1.0);
    const double length = BigInt(samples.back().generation - samples.front().generation).get_d();
    std::vector<ImVec2> line;
    for (const auto& [generation, population] : samples) {
        const auto x = static_cast<float>(BigInt(generation - samples.front().generation).get_d() / length);
        const auto y = static_cast<float>((population - least.population) / span);
        const ImVec2 point{corner.x + em(0.5F) + x * (size.x - em(1)),
                           corner.y + size.y - em(0.4F) - y * em(1.4F)};
        if (line.empty() || point.x - line.back().x >= 1.5F) line.push_back(point);
    }

    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.25F)});
    ImGui::Begin("graph", nullptr, kFixedPanel);
    ImGui::PopStyleVar();
    const auto brief = [](double count) {
        return count < 1e5   ? fmt::format("{:.0f}", count)
               : count < 1e9 ? fmt::format("{:.1f}M", count / 1e6)
                             : fmt::format("{:.2g}", count);
    };
    dimText(fmt::format("{} to {} cells", brief(least.population), brief(most.population)));
    ImGui::GetWindowDrawList()->AddPolyline(line.data(), static_cast<int>(line.size()), kAccent, 0,
                                            em(0.09F));
    ImGui::End();
}

/// The session has not yet said whether it draws or erases, so it is in the accent's colour.
void drawPendingStroke(const View& view, const Mouse::PendingMove& move) {
    constexpr ImU32 kAlpha = 170;
    const ImU32 colour = withAlpha(kAccent, kAlpha);
    const auto width = static_cast<float>(std::max(static_cast<double>(move.brush) * view.zoom, 1.0));
    const auto middleOf = [&](Point cell) {
        const glm::vec2 pixel(view.pixelOf(cell) + view.zoom / 2);
        return ImVec2(pixel.x, pixel.y);
    };
    const ImVec2 end = middleOf(move.to);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (move.from != move.to) list.AddLine(middleOf(move.from), end, colour, width);
    list.AddRectFilled({end.x - width / 2, end.y - width / 2}, {end.x + width / 2, end.y + width / 2},
                       colour);
}

/// The pixels from the window's left that banners may use: beside the export dialog, if they can be read
/// there.
float roomForBanners(const Workspace& workspace) {
    constexpr float kLeastRoom = 12;  // in lines of text
    const float whole = ImGui::GetIO().DisplaySize.x;
    const float beside = whole - em(kExportDialogWidth);
    return workspace.dialog == Dialog::Export && beside >= em(kLeastRoom) ? beside : whole;
}

/// A box in the middle of `room`, `top` pixels down. Returns its bottom.
float drawBanner(const char* name, const std::string& words, ImU32 colour, float room, float top,
                 Progress done) {
    ImGui::SetNextWindowPos({room / 2, top}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(ImGui::CalcTextSize(words.c_str()).x + em(2), room - em(2)), 0});
    ImGui::Begin(name, nullptr, kFixedPanel | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
    wrappedText(words, colour);
    if (done) ImGui::ProgressBar(static_cast<float>(*done), {-FLT_MIN, em(0.3F)}, "");
    const float bottom = top + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

void drawCursorNote(Workspace& workspace) {
    const Frame& frame = workspace.frame();
    const Point cell = workspace.board.cellUnder(workspace.cursor);
    if (!frame.ruleAndGrid.topology.extent().contains(cell)) return;
    ImGui::SetNextWindowPos({em(0.5F), ImGui::GetIO().DisplaySize.y - barHeight() - em(0.5F)},
                            ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.3F)});
    ImGui::Begin("cursor", nullptr, kNote);
    ImGui::PopStyleVar();
    text(fmt::format("{}, {}", cell.x, cell.y));
    const Rect& selection = frame.selection;
    std::string detail;
    if (frame.paste) {
        detail = "Click places it, Shift+click stamps;  < > X Y turn it;  Esc cancels";
    } else if (!selection.empty()) {
        detail = fmt::format("{} x {} selected", selection.width(), selection.height());
    } else if (const auto& note = frame.underCursor) {
        detail = fmt::format("{}, {} neighbour{}", note->live ? "live" : "dead", note->neighbours,
                             note->neighbours == 1 ? "" : "s");
    }
    if (!detail.empty()) {
        ImGui::SameLine(0, em(0.8F));
        dimText(detail);
    }
    ImGui::End();
}

/// Returns its bottom.
float drawVerdict(Workspace& workspace) {
    constexpr std::size_t kMostKinds = 12;
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - em(0.5F), em(0.5F)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({em(19), 0});
    ImGui::Begin("verdict", nullptr, kFixedPanel);
    if (const auto& verdict = workspace.frame().verdict) {
        const std::span census(verdict->census);
        wrappedText(describe(*verdict));
        for (const auto& [name, apgcode, count] : census.first(std::min(kMostKinds, census.size()))) {
            text(std::to_string(count), kAccent);
            ImGui::SameLine(em(4));
            dimText(name.value_or(apgcode));
        }
        if (census.size() > kMostKinds)
            dimText(fmt::format("and {} other kinds", census.size() - kMostKinds));
    } else {
        dimText("Running a copy to see what becomes of it...");
    }
    if (ImGui::Button("Close")) workspace.post(&SessionState::closeVerdict);
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

}  // namespace

void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float zoom, ImU32 colour) {
    cells.forEachRun([&](const Run& run) {
        const ImVec2 first{origin.x + static_cast<float>(run.start.x) * zoom,
                           origin.y + static_cast<float>(run.start.y) * zoom};
        list.AddRectFilled(
            first,
            {first.x + std::max(1.0F, static_cast<float>(run.length) * zoom), first.y + std::max(1.0F, zoom)},
            colour);
    });
}

void drawMarks(Workspace& workspace, const std::deque<Mouse::PendingMove>& pending) {
    const Frame& frame = workspace.frame();
    const View view = workspace.board.navigator.view();
    const Topology& topology = frame.ruleAndGrid.topology;
    if (!workspace.board.theme().ages() && !topology.isInfinitePlane() && workspace.showsPanels)
        outline(view, topology.extent(), IM_COL32(90, 90, 90, 255), 0);

    Rect selection = frame.selection;
    for (const Mouse::PendingMove& move : pending) {
        if (move.brush == 0) {
            selection = (Rect::at(move.from, 1, 1) | Rect::at(move.to, 1, 1)) & topology.extent();
        } else if (view.cells().contains(move.from) || view.cells().contains(move.to)) {
            drawPendingStroke(view, move);
        }
    }
    if (!selection.empty()) outline(view, selection, kAccent, 36);

    if (const auto& paste = frame.paste) {
        const Point middle = workspace.board.cellUnder(workspace.cursor);
        const ImU32 colour = topology.extent().contains(frame.pasteBounds.moved(middle))
                                 ? IM_COL32(255, 190, 80, 255)
                                 : kErrorText;
        outline(view, frame.pasteBounds.moved(middle), withAlpha(colour, 130), 20);
        const Pattern shown =
            paste->bytes() < 1 << 20 ? paste->clipped(view.cells().moved(-middle) & kEverywhere) : Pattern();
        if (shown.population() <= kMostCellsPreviewed) {
            const glm::vec2 origin(view.pixelOf(middle));
            drawCells(*ImGui::GetBackgroundDrawList(), shown, {origin.x, origin.y},
                      static_cast<float>(view.zoom), withAlpha(colour, 170));
        }
    }
}

FreeRows drawInsight(Workspace& workspace, bool cursorOnBoard) {
    const Frame& frame = workspace.frame();
    const float gap = em(0.5F);
    FreeRows free{gap, ImGui::GetIO().DisplaySize.y - barHeight() - gap};
    if (workspace.showsGraph) {
        if (frame.samples.size() > 2) drawGraph(frame.samples, free.bottom);
        free.bottom -= em(kGraphHeight) + gap;  // even while it has nothing to show, so that nothing jumps
    }
    if (cursorOnBoard) drawCursorNote(workspace);
    if (frame.identifying) free.top = drawVerdict(workspace) + gap;
    return free;
}

void drawMessage(const Workspace& workspace) {
    const float room = roomForBanners(workspace);
    float top = em(0.75F);
    if (const auto scripted = workspace.director.message(workspace.board.navigator.view().size))
        top += static_cast<float>(scripted->centre.y + roomOf(*scripted).y / 2);
    if (const auto& activity = workspace.frame().activity) {
        const std::string words = activity->label + "...  Esc stops it";
        top = drawBanner("activity", words, 0, room, top, activity->done) + em(0.5F);
    }
    const auto& [words, isError, until] = workspace.messages.current();
    if (!words.empty()) drawBanner("message", words, isError ? kErrorText : 0, room, top, std::nullopt);
}

}  // namespace vida
