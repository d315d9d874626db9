#include "render/navigator.h"

#include <cmath>
#include <glm/geometric.hpp>

namespace vida {
namespace {

constexpr double kClosestZoom = 256;
constexpr double kClosestFit = 16;
constexpr Seconds kGlideTime{0.045};

Camera withinRange(Camera camera) {
    Point& cell = camera.centre.cell;
    cell = {std::clamp(cell.x, kMinCoord, kMaxCoord), std::clamp(cell.y, kMinCoord, kMaxCoord)};
    return camera;
}

}  // namespace

void Navigator::resize(Extent size, int coveredRows) {
    const bool isNewSize = size != size_;
    size_ = size;
    coveredRows_ = coveredRows;
    if (isNewSize) refit();
}

void Navigator::setShape(CellShape shape) {
    if (shape == shape_) return;
    shape_ = shape;
    refit();
}

Camera Navigator::cameraFor(const Fit& fit) const {
    if (fit.isExact) {
        const Camera fitting = Camera::fitting(fit.region, size_, shape_);
        return {fitting.centre, fit.zoom.value_or(fitting.zoom)};
    }
    Camera camera =
        Camera::fitting(fit.region, {size_.width, std::max(1, size_.height - coveredRows_)}, shape_);
    if (camera.zoom >= 4)
        camera.zoom = std::floor(std::min(camera.zoom, kClosestFit * std::max(1, size_.height / 720)));
    camera.centre = camera.centre + inCells({0, coveredRows_ / (2 * camera.zoom)}, shape_);
    return camera;
}

void Navigator::sendTo(const Camera& camera) {
    fit_.reset();
    goal_ = withinRange(camera);
}

void Navigator::fit(const Rect& region) {
    fit_ = Fit{.region = region};
    goal_ = cameraFor(*fit_);
}

void Navigator::fitExactly(const Rect& region, std::optional<double> zoom) {
    fit_ = Fit{.region = region, .isExact = true, .zoom = zoom};
    goal_ = cameraFor(*fit_);
}

void Navigator::refit() {
    if (fit_) now_ = goal_ = cameraFor(*fit_);
}

void Navigator::centreOn(const SubcellPoint& place) {
    fit_.reset();
    goal_ = withinRange({place, goal_.zoom});
}

void Navigator::drag(glm::dvec2 pixels) {
    fit_.reset();
    const glm::dvec2 way = inCells(-pixels, shape_);
    now_ = withinRange({now_.centre + way / now_.zoom, now_.zoom});
    goal_ = withinRange({goal_.centre + way / goal_.zoom, goal_.zoom});
}

void Navigator::scroll(glm::dvec2 part) {
    fit_.reset();
    goal_ = withinRange({goal_.centre + inCells(2.0 * part * middle(), shape_) / goal_.zoom, goal_.zoom});
}

void Navigator::zoom(double notches, glm::dvec2 pixel) {
    fit_.reset();
    // Two notches double the zoom.
    const bool whole = notches == std::round(notches);
    const double place = 2 * std::log2(goal_.zoom) + notches;
    double zoom = std::exp2((whole ? std::round(place) : place) / 2);
    if (whole && zoom > 2) zoom = std::round(zoom);
    zoom = std::clamp(zoom, Camera::kLeastZoom, kClosestZoom);
    goal_ = withinRange({now_.centre + inCells(pixel - middle(), shape_) * (1 / now_.zoom - 1 / zoom), zoom});
}

void Navigator::glide(Seconds elapsed) {
    if (!isGliding()) return;
    now_ = now_.toward(goal_, 1 - std::exp(-elapsed / kGlideTime));
    const double pixelsOff = glm::length(goal_.centre - now_.centre) * goal_.zoom +
                             std::abs(now_.zoom / goal_.zoom - 1) * middle().x;
    if (pixelsOff < 0.7) arrive();
}

}  // namespace vida
