#pragma once

#include "render/navigator.h"
#include "render/view_options.h"
#include "terminal/raster.h"

namespace vida {

/// The window's camera, held to a raster's zooms, and with no gliding.
class TerminalCamera {
public:
    /// It starts on the options' region or else the board, or on the plane with room for `pattern` to grow.
    TerminalCamera(const ViewOptions& options, const Topology& topology, const Rect& pattern, Extent pixels);

    [[nodiscard]] Raster raster() const { return Raster::of(navigator_.goal(), pixels_, topology_); }
    [[nodiscard]] bool keepsFitting() const { return keepsFitting_; }

    /// A fitted view is fitted again.
    void resize(Extent pixels);
    void fit(const Rect& pattern);
    void toggleFitting() { keepsFitting_ = !keepsFitting_; }
    /// While it keeps fitting. Each move sends the whole screen, so it waits until the pattern has left the
    /// view or become small in it.
    void follow(const Rect& pattern);

    // These end the fitting.
    /// By a part of the screen.
    void scroll(glm::dvec2 part);
    void zoomTo(double zoom);

private:
    [[nodiscard]] Rect regionToFit(const Rect& pattern) const;

    Topology topology_;
    Extent pixels_;
    Navigator navigator_;
    bool keepsFitting_ = false;
};

}  // namespace vida
