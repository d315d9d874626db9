#pragma once

#include "render/navigator.h"
#include "render/renderer.h"
#include "render/view_options.h"
#include "session/frame.h"

namespace vida {

/// The window's picture of the board: the session's latest counts, seen through a camera that does not
/// wait for the next.
class BoardView {
public:
    explicit BoardView(const ViewOptions& options);

    /// As the user or a script chose it, with the colours of the present rule's states.
    [[nodiscard]] const Look& look() const { return chosen_; }
    /// As it is drawn, which may be with a theme of the rule's.
    [[nodiscard]] const Look& shownLook() const { return renderer_.look(); }
    [[nodiscard]] const Theme& theme() const { return shownLook().theme; }
    void setRule(const Rule& rule);
    [[nodiscard]] bool hasGrid() const { return lentGrid_.value_or(ownGrid_); }
    // The user's choices, which end a script's.
    void setTheme(const Theme& theme);
    void setColouring(Colouring colouring);
    void setShape(CellShape shape);
    void setGrid(bool hasGrid);
    // A script's choices. With none, the user's come back.
    void lendTheme(const Theme* theme);
    void lendGrid(std::optional<bool> hasGrid) { lentGrid_ = hasGrid; }

    [[nodiscard]] Point cellUnder(glm::dvec2 pixel) const { return navigator.view().cellAt(pixel + 0.5); }
    /// What to ask of the session. `cursor` is the cell to describe.
    [[nodiscard]] Viewport viewport(std::optional<Point> cursor) const;

    /// The user is about to move the camera, so nothing else may.
    void takeCamera();
    /// Sends the camera to the pattern, or to the whole board if the pattern nearly fills it.
    void fitPattern(const Frame& frame);
    /// The whole board, or on the plane the pattern.
    [[nodiscard]] static Rect wholeOf(const Frame& frame);
    /// Of an empty board that is too large to draw on from there, it shows only the middle.
    void jumpToWhole(const Frame& frame);

    /// Cells that are older than those already shown are ignored.
    void show(const std::shared_ptr<const CountedCells>& cells);
    void drawToWindow();
    /// Whether the next picture would differ even with the same cells.
    [[nodiscard]] bool isMoving() const { return navigator.isGliding() || updatesToSettle_ > 0; }
    /// What the window would show of those cells in that view, without the panels.
    [[nodiscard]] Picture pictureOf(const std::shared_ptr<const CountedCells>& cells, const View& view);

    Navigator navigator;
    bool keepsFitting = false;
    bool scriptHasCamera = false;
    bool scriptHasTheme = false;

private:
    void applyLook();
    void refresh(const View& view);

    Renderer renderer_;
    Rule rule_;
    Look chosen_;
    std::shared_ptr<const LightsOfRule> lights_;
    Theme ownTheme_;
    bool ownGrid_;
    std::optional<bool> lentGrid_;
    std::shared_ptr<const CountedCells> cells_;

    // What the renderer last saw.
    std::shared_ptr<const CountedCells> shownCells_;
    std::optional<View> shownView_;
    std::optional<Rect> agedCells_;  ///< those in view when time last passed
    bool shownInFull_ = false;       ///< since the last jump
    int updatesToSettle_ = 0;        ///< until the exposure has followed a change of view, or an edit
};

}  // namespace vida
