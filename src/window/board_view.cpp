#include "window/board_view.h"

#include "render/state_colours.h"

namespace vida {

BoardView::BoardView(const ViewOptions& options)
    : renderer_(options.look),
      chosen_(options.look),
      ownTheme_(options.look.theme),
      ownGrid_(options.gridLines.value_or(true)) {
    applyLook();
}

void BoardView::applyLook() {
    renderer_.setLook(lookUnder(rule_, chosen_));
    navigator.setShape(shapeUnder(rule_, chosen_));
    chosen_.states = shownLook().states;
    lights_ = std::make_shared<LightsOfRule>(
        [look = chosen_](const Rule& rule) { return lightsOf(stateColours(rule, look)); });
    shownView_.reset();
}

void BoardView::setRule(const Rule& rule) {
    if (&rule.definition() == &rule_.definition()) return;
    rule_ = rule;
    applyLook();
}

/// The shape that the rule has anyway is no choice, so the next rule will have its own.
void BoardView::setShape(CellShape shape) {
    chosen_.cells = shape == shapeUnder(rule_, {}) ? std::nullopt : std::optional(shape);
    applyLook();
}

void BoardView::setColouring(Colouring colouring) {
    chosen_.colouring = colouring;
    applyLook();
}

void BoardView::setTheme(const Theme& theme) {
    ownTheme_ = theme;
    scriptHasTheme = false;
    lendTheme(nullptr);
}

void BoardView::lendTheme(const Theme* theme) {
    chosen_.theme = theme != nullptr ? *theme : ownTheme_;
    applyLook();
}

void BoardView::setGrid(bool hasGrid) {
    ownGrid_ = hasGrid;
    lentGrid_.reset();
}

void BoardView::takeCamera() {
    keepsFitting = false;
    scriptHasCamera = false;
}

Viewport BoardView::viewport(std::optional<Point> cursor) const {
    constexpr Coord kMarginsInHeight = 8;
    const CountRequest needed = Renderer::requestFor(navigator.view());
    const Rect withRoomToPan = needed.cells.grown(needed.cells.height() / kMarginsInHeight);
    return {needed, {needed.level, withRoomToPan}, cursor, std::nullopt, lights_};
}

void BoardView::fitPattern(const Frame& frame) {
    const Topology& topology = frame.ruleAndGrid.topology;
    const Rect pattern = frame.statistics.rect() & kEverywhere;
    const bool wholeBoard =
        topology.isBounded() && (pattern.empty() || !topology.extent().contains(withMargin(pattern)));
    Rect shown = withMargin(pattern);
    constexpr int kPatternsToPalette = 5;  // in width
    if (frame.ruleAndGrid.rule.states() > 2 && !pattern.empty())
        shown.left -= shown.width() / kPatternsToPalette;
    navigator.fit(wholeBoard ? topology.extent() : shown);
}

void BoardView::jumpToWhole(const Frame& frame) {
    constexpr double kLeastZoomToDraw = 4;
    keepsFitting = false;
    navigator.fit(wholeOf(frame));
    navigator.arrive();
    if (!frame.statistics.rect().empty() || navigator.view().zoom >= kLeastZoomToDraw) return;
    navigator.fit(Rect::at(SubcellPoint::centreOf(wholeOf(frame)).cell, 1, 1));  // as close as a fit goes
    navigator.arrive();
}

Rect BoardView::wholeOf(const Frame& frame) {
    const Topology& topology = frame.ruleAndGrid.topology;
    return topology.isBounded() ? topology.extent() : withMargin(frame.statistics.rect() & kEverywhere);
}

void BoardView::show(const std::shared_ptr<const CountedCells>& cells) {
    if (cells && (!cells_ || cells->number > cells_->number)) cells_ = cells;
}

void BoardView::refresh(const View& view) {
    // With less of a paused view than this seen running, all of it would pass for ash. So ages are dropped.
    constexpr double kLeastPartAged = 0.2;

    const bool hasChanged = shownCells_ != cells_ || shownView_ != view;
    if (!hasChanged && updatesToSettle_ == 0) return;
    const bool follows =
        shownCells_ && shownCells_->jumps == cells_->jumps && shownCells_->generation <= cells_->generation;
    const bool timePassed = follows && shownCells_->generation != cells_->generation;
    // Cells that merely came late would look newborn, so ages count from the first whole picture.
    const Rect boardInView = view.cells() & cells_->counts.topology.extent();
    const bool hasLeftAges =
        !timePassed && agedCells_ && (*agedCells_ & boardInView).area() < kLeastPartAged * boardInView.area();
    const bool isFirst = !follows || !shownInFull_ || hasLeftAges;
    if (isFirst) {
        const Counts& counts = cells_->counts;
        shownInFull_ = counts.grid.contains(Renderer::requestFor(view).gridOn(counts.topology));
        renderer_.forget();
        agedCells_.reset();
    } else if (timePassed) {
        agedCells_ = view.cells();
    }
    renderer_.update({cells_, &cells_->counts}, view, timePassed);
    // Close up there is no exposure. After a step it stays where an export of that step has it.
    const bool mustSettle = view.zoom < 1 && !isFirst && (shownView_ != view || !timePassed);
    updatesToSettle_ =
        hasChanged && mustSettle ? Renderer::kUpdatesToSettle : std::max(updatesToSettle_ - 1, 0);
    shownCells_ = cells_;
    shownView_ = view;
}

void BoardView::drawToWindow() {
    if (!cells_) return renderer_.clearWindow();
    refresh(navigator.view());
    renderer_.drawToWindow(hasGrid());
}

Picture BoardView::pictureOf(const std::shared_ptr<const CountedCells>& cells, const View& view) {
    show(cells);
    refresh(view);
    while (updatesToSettle_ > 0) refresh(view);
    renderer_.drawPicture(hasGrid());
    return renderer_.takePicture();
}

}  // namespace vida
