#pragma once

#include <vector>

#include "core/geometry.h"

namespace vida {

/// A set of the squares into which a picture is cut.
class Squares {
public:
    static constexpr int kLevel = 4;
    static constexpr int kSide = 1 << kLevel;

    explicit Squares(Extent pixels) : all_(Rect::of(pixels).coarsened(kLevel)), marks_(all_.size().area()) {}

    void addTouching(const Rect& pixels) { mark(pixels.coarsened(kLevel), true); }
    void removeWithin(const Rect& pixels);

    /// Rectangles of pixels that do not overlap. They may end past the picture's last row and column.
    [[nodiscard]] std::vector<Rect> runs() const;

private:
    void mark(const Rect& squares, bool isIn);

    Rect all_;
    std::vector<char> marks_;  ///< row by row
};

}  // namespace vida
