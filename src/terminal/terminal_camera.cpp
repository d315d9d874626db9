#include "terminal/terminal_camera.h"

#include <glm/common.hpp>

namespace vida {

TerminalCamera::TerminalCamera(const ViewOptions& options, const Topology& topology, const Rect& pattern,
                               Extent pixels)
    : topology_(topology) {
    resize(pixels);
    const Rect room = withMargin({}).moved(pattern.centre());
    const Rect whole = topology.isBounded() ? topology.extent() : withMargin(pattern & kEverywhere) | room;
    navigator_.fitExactly(options.region.value_or(whole), options.cellSize);
}

void TerminalCamera::resize(Extent pixels) {
    pixels_ = pixels;
    navigator_.resize(pixels, 0);
}

Rect TerminalCamera::regionToFit(const Rect& pattern) const {
    const Rect near = withMargin(pattern & kEverywhere);
    const bool isWholeBoard =
        topology_.isBounded() && (pattern.empty() || !topology_.extent().contains(near));
    return isWholeBoard ? topology_.extent() : near;
}

void TerminalCamera::fit(const Rect& pattern) {
    navigator_.fit(regionToFit(pattern));
}

void TerminalCamera::follow(const Rect& pattern) {
    constexpr double kMostZoomWasted = 2;
    if (!keepsFitting_ || pattern.empty()) return;
    const Raster now = raster();
    const bool isInView = now.request().cells.contains(pattern);
    const bool isSmall = Camera::fitting(regionToFit(pattern), pixels_).zoom >= kMostZoomWasted * now.zoom();
    if (!isInView || isSmall) fit(pattern);
}

void TerminalCamera::scroll(glm::dvec2 part) {
    zoomTo(raster().zoom());
    const glm::dvec2 size(pixels_.width, pixels_.height);
    const glm::dvec2 wholePixels = glm::sign(part) * glm::ceil(glm::abs(part) * size);
    navigator_.scroll(wholePixels / size);
}

void TerminalCamera::zoomTo(double zoom) {
    constexpr double kClosestInTerminal = 32;
    keepsFitting_ = false;
    navigator_.zoomTo(std::clamp(zoom, Camera::kLeastZoom, kClosestInTerminal));
}

}  // namespace vida
