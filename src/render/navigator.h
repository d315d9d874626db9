#pragma once

#include <optional>

#include "core/clock.h"
#include "render/camera.h"

namespace vida {

/// A user's camera, which glides to where it is sent. In the window, pixels are the framebuffer's.
class Navigator {
public:
    /// The panels cover `coveredRows` at the bottom. A new size brings a refit().
    void resize(Extent size, int coveredRows);
    /// So does a new shape.
    void setShape(CellShape shape);

    [[nodiscard]] View view() const {
        return isGliding() ? View::inMotion(now_, size_, shape_) : View::of(now_, size_, shape_);
    }
    /// Where it has been sent.
    [[nodiscard]] const Camera& goal() const { return goal_; }
    [[nodiscard]] bool isGliding() const { return now_ != goal_; }

    void sendTo(const Camera& camera);
    void arrive() { now_ = goal_; }
    /// Fits it above the panels, at a zoom that looks well.
    void fit(const Rect& region);
    /// Shows it as `export` would: in the whole window, and at `zoom` if that is given.
    void fitExactly(const Rect& region, std::optional<double> zoom);
    /// Jumps to the last fit as it is at the present size, unless the camera has been moved since.
    void refit();
    /// Keeps the zoom.
    void centreOn(const SubcellPoint& place);
    /// Moves the picture with the mouse.
    void drag(glm::dvec2 pixels);
    /// Moves the camera by a part of the window.
    void scroll(glm::dvec2 part);
    /// Keeps the cell under `pixel` there. Whole notches land on whole or simple zooms.
    void zoom(double notches, glm::dvec2 pixel);
    void zoom(double notches) { zoom(notches, middle()); }
    /// Keeps the centre.
    void zoomTo(double zoom) { sendTo({goal_.centre, zoom}); }

    void glide(Seconds elapsed);

private:
    struct Fit {
        Rect region;
        bool isExact = false;
        std::optional<double> zoom;
    };

    [[nodiscard]] Camera cameraFor(const Fit& fit) const;
    [[nodiscard]] glm::dvec2 middle() const { return glm::dvec2(size_.width, size_.height) / 2.0; }

    Extent size_{1, 1};
    int coveredRows_ = 0;
    CellShape shape_ = CellShape::Square;
    Camera now_;
    Camera goal_;
    std::optional<Fit> fit_;  ///< that gave the goal
};

}  // namespace vida
