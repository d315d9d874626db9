#pragma once

#include <optional>
#include <vector>

#include "render/exposure.h"
#include "render/look.h"
#include "terminal/raster.h"

namespace vida {

/// A terminal's pixels, row by row. Those off the board have no colour.
struct PixelColours {
    Extent size;
    std::vector<std::optional<Colour>> colours;
    bool showsDensity = false;
};

/// Colours a raster's dots on the host, from their counts and what they were in earlier frames. Colours come
/// in few shades, and a dot at rest keeps its own, since every change has to be sent.
class DotColours {
public:
    /// The counts must be on the host. Cells age only if `timePassed`.
    void update(const Counts& counts, const Raster& raster, const Look& look, bool timePassed);
    /// Drops all ages and trails, and the exposure.
    void forget() { dots_.clear(); }

    /// Of the last update. The look is as lookUnder() gives it.
    [[nodiscard]] PixelColours paint(const Look& look) const;

private:
    struct Dot {
        double count = 0;
        double earlierCount = 0;  ///< in the frame before
        int youth = 0;
        int trail = 0;  ///< the frames that it has left
        Light tint{};
    };

    [[nodiscard]] static Dot gather(const Counts& counts, const Rect& bins);
    static void age(Dot& dot, const Dot& last, const Look& look);
    [[nodiscard]] std::size_t indexOf(Point dot) const { return BinGrid{0, area_}.indexOf(dot); }
    void expose(const Counts& counts, const Look& look);
    [[nodiscard]] Light lightOfCells(const Dot& dot, const Look& look) const;
    [[nodiscard]] Colour colourOf(const Dot& dot, const Look& look) const;

    Raster raster_;
    Rect area_;  ///< the raster's dots
    Rect board_;
    std::vector<Dot> dots_;
    double sharePerCount_ = 1;  ///< of a dot
    AutoExposure meter_;
    double exposure_ = 1;
};

}  // namespace vida
