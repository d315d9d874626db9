#include <glm/geometric.hpp>

#include <cmath>

#include "session/brush.h"
#include "window/cell_drawing.h"
#include "window/cursor_note.h"
#include "window/editing.h"
#include "window/panels.h"
#include "window/state_swatch.h"

namespace vida {
namespace {

constexpr ImU32 kPasteColour = kAmber;
constexpr ImU32 kBoardEdgeColour = IM_COL32(90, 90, 90, 255);

// Opacities.
constexpr ImU32 kGhostCellAlpha = 170;
constexpr ImU32 kGhostFrameAlpha = 130;
constexpr ImU32 kGhostFillAlpha = 20;
constexpr ImU32 kSelectionFillAlpha = 36;
constexpr ImU32 kAxisAlpha = 90;

/// Cells that are not yet on the board, moved by `offset`. Too many to draw in a frame are left out.
void drawGhost(const View& view, const Pattern& cells, Point offset, ImU32 colour,
               std::span<const Colour> states = {}) {
    constexpr std::size_t kMostBytes = 1 << 20;
    constexpr std::uint64_t kMostCells = 50'000;
    if (cells.bytes() > kMostBytes) return;
    const Pattern shown = cells.clipped(view.cells().moved(-offset) & kEverywhere);
    if (shown.population() > kMostCells) return;
    View unmoved = view;
    unmoved.corner.cell = view.corner.cell - offset;
    drawCells(*ImGui::GetBackgroundDrawList(), shown, unmoved, {},
              {withAlpha(colour, kGhostCellAlpha), states});
}

/// The session has not yet said whether it draws or erases, so it is in the pen's colour.
void drawPendingStroke(const View& view, Point from, Point to, Coord brush, ImU32 pen) {
    const ImU32 colour = withAlpha(pen, kGhostCellAlpha);
    const auto width = static_cast<float>(std::max(static_cast<double>(brush) * view.zoom, 1.0));
    const auto middleOf = [&](Point cell) { return pointOf(view.middleOf(cell)); };
    const ImVec2 end = middleOf(to);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (from != to) list.AddLine(middleOf(from), end, colour, width);
    if (view.shape == CellShape::Hexagon) return list.AddCircleFilled(end, width / 2, colour);
    list.AddRectFilled({end.x - width / 2, end.y - width / 2}, {end.x + width / 2, end.y + width / 2},
                       colour);
}

void drawLinePreview(const View& view, const EditTools::Line& line, const Frame& frame, ImU32 pen) {
    if (line.brush > 1) return drawPendingStroke(view, line.from, line.to, line.brush, pen);
    const Rect board = frame.ruleAndGrid.topology.extent();
    drawGhost(view, frame.editing.withImages(sweep(line.from, line.to, 1, board), board), {}, pen);
}

/// The mirrors, and a ring at the centre.
void drawAxes(const View& view, const EditorView& editing) {
    const Point halves = editing.symmetry.centreIn(editing.symmetryFrame).halves;
    const Point cell{floorDiv(halves.x, 2), floorDiv(halves.y, 2)};
    const glm::dvec2 within(static_cast<double>(floorMod(halves.x, 2)),
                            static_cast<double>(floorMod(halves.y, 2)));
    const glm::dvec2 centre = view.pixelOf(SubcellPoint{cell, within / 2.0});
    const glm::dvec2 middle = glm::dvec2(view.size.width, view.size.height) / 2.0;
    const double reach = glm::length(middle);

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImU32 colour = withAlpha(kAccent, kAxisAlpha);
    for (const Point mirror : editing.symmetry.mirrors()) {
        const glm::dvec2 along = glm::normalize(inPicture(glm::dvec2(mirror.x, mirror.y), view.shape));
        const glm::dvec2 nearest = centre + along * glm::dot(middle - centre, along);
        if (glm::distance(nearest, middle) < reach)
            list.AddLine(pointOf(nearest - along * reach), pointOf(nearest + along * reach), colour);
    }
    if (glm::distance(centre, middle) < reach)
        list.AddCircle(pointOf(centre), em(0.4F), withAlpha(kAccent, kGhostCellAlpha));
}

void drawPaste(const Workspace& workspace, const View& view) {
    const EditorView& editing = workspace.frame().editing;
    const Point place = editing.isPasteNudged ? editing.pastePlace : pasteAnchor(workspace);
    const Rect bounds = editing.pasteBounds.moved(place);
    const bool fits = workspace.frame().ruleAndGrid.topology.extent().contains(bounds);
    const ImU32 colour = fits ? kPasteColour : kErrorText;
    outline(view, bounds, withAlpha(colour, kGhostFrameAlpha), kGhostFillAlpha);
    drawGhost(view, *editing.paste, place, colour,
              fits ? workspace.board.look().states : std::vector<Colour>());
}

/// Around what a drag from the pointer would set. It stays large enough to be seen.
void drawBrush(const Workspace& workspace, const View& view) {
    const Coord brush = workspace.editTools.isLookOnly ? 1 : brushFor(view);
    const Point cell = workspace.board.cellUnder(workspace.cursor);
    const Rect dab = dabAt(cell, brush) & workspace.frame().ruleAndGrid.topology.extent();
    if (dab.empty()) return;
    const float width = std::max(std::round(workspace.window.scale()), 1.0F);
    if (view.shape == CellShape::Hexagon)
        return outlineHexagons(view, dab, withAlpha(kAccent, kGhostCellAlpha), width);
    const auto [first, last] = onWholePixels(view.boxAround(dab), view.size);
    ImGui::GetBackgroundDrawList()->AddRect({first.x - width, first.y - width},
                                            {last.x + width, last.y + width},
                                            withAlpha(kAccent, kGhostCellAlpha), 0, 0, width);
}

}  // namespace

void drawMarks(Workspace& workspace, const std::deque<Mouse::PendingMove>& pending) {
    tendPaste(workspace);
    const Frame& frame = workspace.frame();
    const EditorView& editing = frame.editing;
    const View view = workspace.board.navigator.view();
    const Topology& topology = frame.ruleAndGrid.topology;
    if (!workspace.board.theme().ages() && !topology.isInfinitePlane() && workspace.showsPanels)
        outline(view, topology.extent(), kBoardEdgeColour, 0);
    if (!editing.symmetry.isNone() && !workspace.editTools.isLookOnly) drawAxes(view, editing);

    Rect selection = editing.selection;
    for (const Mouse::PendingMove& move : pending) {
        if (move.brush == 0) {
            selection = (Rect::at(move.from, 1, 1) | Rect::at(move.to, 1, 1)) & topology.extent();
        } else if (view.cells().contains(move.from) || view.cells().contains(move.to)) {
            drawPendingStroke(view, move.from, move.to, move.brush, penColour(workspace));
        }
    }
    if (!selection.empty()) outline(view, selection.moved(editing.carriedBy), kAccent, kSelectionFillAlpha);
    if (editing.carried)
        drawGhost(view, *editing.carried, editing.carriedBy, kPasteColour, workspace.board.look().states);
    if (const auto& line = workspace.editTools.line)
        drawLinePreview(view, *line, frame, penColour(workspace));
    if (editing.paste) drawPaste(workspace, view);

    if (!workspace.showsPanels) return;
    if (!editing.paste && !editing.carried && isPointerOnBoard(workspace)) drawBrush(workspace, view);
    drawToolNote(workspace);
}

}  // namespace vida
