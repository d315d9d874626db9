#include "window/director.h"

#include <algorithm>
#include <cmath>

#include "render/label_layout.h"

namespace vida {
namespace {

Extent unscaled(Extent size, double scale) {
    const auto side = [&](int pixels) { return std::max(static_cast<int>(std::lround(pixels / scale)), 1); };
    return {side(size.width), side(size.height)};
}

/// A script that chooses colours expects LifeViewer's look, which has no grid unless it is asked for.
std::optional<bool> gridOf(const Script& script) {
    if (script.gridLines || !script.waypoints.back().theme) return script.gridLines;
    return false;
}

void enlarge(PlacedAnnotations& placed, double scale) {
    for (PlacedShape& shape : placed.shapes) {
        for (glm::dvec2& point : shape.points) point *= scale;
        shape.thickness *= scale;
    }
    for (PlacedLabel& label : placed.labels) {
        label.centre *= scale;
        label.size *= scale;
    }
}

}  // namespace

Director::Director(BoardView& board, const WindowOptions& options)
    : board_(board),
      keepsTheme_(options.namesTheme),
      keepsGrid_(options.view.gridLines.has_value()),
      keepsView_(options.view.region.has_value()),
      keptZoom_(options.view.cellSize) {}

void Director::direct(const Frame& frame, double scale) {
    if (frame.boardsOpened != 0) {
        keepsView_ = false;
        keptZoom_.reset();
    }
    statistics_ = frame.statistics;
    scale_ = scale;
    moveTo(frame.place);
}

void Director::moveTo(const ScorePlace& place) {
    if (place.stepsDone < place_.stepsDone || place.beginnings < place_.beginnings) return;
    const bool isFirst = place.beginnings != place_.beginnings;
    if (isFirst || place.tick < place_.tick) fitted_ = {};
    place_ = place;
    if (isFirst) beginScript();
    if (!script_) return;
    if (board_.scriptHasCamera) aimCamera(isFirst);
    chooseTheme();
}

void Director::beginScript() {
    const auto script = std::dynamic_pointer_cast<const PatternScript>(place_.score);
    board_.scriptHasCamera = script && script->timeline().script().needsCamera() && !keepsView_;
    if (board_.scriptHasCamera) board_.keepsFitting = false;
    if (script == script_) return;  // looks that the user has chosen meanwhile stay

    script_ = script;
    theme_ = nullptr;
    board_.lendTheme(nullptr);
    board_.scriptHasTheme = script && !keepsTheme_;
    board_.lendGrid(script && !keepsGrid_ ? gridOf(script->timeline().script()) : std::nullopt);
}

void Director::aimCamera(bool isFirst) {
    const Timeline& timeline = script_->timeline();
    const Rect cells = statistics_.rect() & kEverywhere;
    fitted_ = timeline.script().fitsHistory ? fitted_ | cells : cells;

    const Extent size = unscaled(board_.navigator.view().size, scale_);
    const CellShape shape = board_.navigator.view().shape;
    const auto fitLatest = [&](const Generations& /*generation*/) {
        return fittedCamera(fitted_, size, shape);
    };
    Camera camera = timeline.cameraAt(place_.tick, {size, script_->loaded(), fitLatest, shape});
    camera.zoom = keptZoom_.value_or(camera.zoom * scale_);
    board_.navigator.sendTo(camera);
    // The bounds of cells jump about, and gliding smooths that.
    if (isFirst || !timeline.script().fitsCells()) board_.navigator.arrive();
}

void Director::chooseTheme() {
    const Theme* wanted = script_->timeline().momentAt(place_.tick).theme;
    if (!board_.scriptHasTheme || wanted == theme_) return;
    theme_ = wanted;
    board_.lendTheme(wanted);
}

PlacedAnnotations Director::annotations(const View& view) const {
    if (!script_) return {};
    const Timeline& timeline = script_->timeline();
    const Moment moment = timeline.momentAt(place_.tick);
    const View seen{view.corner, view.zoom / scale_, unscaled(view.size, scale_), false, view.shape};
    // What drifts must move as smoothly as a camera that tracks it.
    const BigInt elapsed = std::max<BigInt>(place_.generation - script_->opening(), 0);
    const Generations time =
        wholePart(moment.generation) == elapsed ? moment.generation : Generations(elapsed);

    const Figures figures{place_.generation, statistics_.population};
    PlacedAnnotations placed =
        placeAnnotations(timeline.script().annotations, seen, board_.theme(), time, figures);
    enlarge(placed, scale_);
    if (auto words = message(view.size)) placed.labels.push_back(std::move(*words));
    return placed;
}

std::optional<PlacedLabel> Director::message(Extent size) const {
    const std::string_view words = script_ ? script_->timeline().momentAt(place_.tick).message : "";
    if (words.empty()) return std::nullopt;
    PlacedLabel label = placeMessage(std::string(words), size, board_.theme());
    fitToPicture(label, size);
    keepInside(label, size);
    return label;
}

}  // namespace vida
