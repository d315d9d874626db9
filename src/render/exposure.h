#pragma once

#include <deque>

#include "render/camera.h"
#include "render/spots.h"
#include "render/theme.h"

namespace vida {

/// From 0, where cells are as large as pixels or larger, to 1.
[[nodiscard]] double farnessAt(double zoom);

/// How much of a pixel its cells seem to cover, when they cover a share s of it:
///
///     log(1 + (exposure - 1) s) / log(exposure)
///
/// So none stays none and all stays all. An exposure near 1 gives s itself, and a higher one lifts the
/// densities above 1 / exposure into view. Past kWidestRange it no longer squeezes more in, and the densest
/// burn out.
struct ToneCurve {
    static constexpr double kMostExposure = 1e12;
    static constexpr double kWidestRange = 1024;

    double gain = 1;   ///< on each bin's share, which then stops at 1
    double range = 1;  ///< in place of exposure - 1

    /// The exposure is for far views. It fades to 1 as cells grow to the size of pixels.
    [[nodiscard]] static ToneCurve at(double exposure, double zoom);

    [[nodiscard]] double shownFor(double share) const;
    /// The curve backwards.
    [[nodiscard]] double shareFor(double shown) const;
};

/// An exposure that follows the densities in view, over the last kReadings frames.
class AutoExposure {
public:
    static constexpr std::size_t kReadings = 16;

    /// The first reading also stands for all those before it.
    void read(const Spots& spots, Point anchor, const View& view);
    void forget() { readings_.clear(); }

    [[nodiscard]] double exposureFor(const Theme& theme) const;

private:
    /// The logarithm of a typical density. Nothing for a view with no cells.
    std::deque<std::optional<double>> readings_;
};

}  // namespace vida
