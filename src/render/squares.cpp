#include "render/squares.h"

namespace vida {

void Squares::removeWithin(const Rect& pixels) {
    const Point first = pixels.corner() + Point{kSide - 1, kSide - 1};
    mark({first.x >> kLevel, first.y >> kLevel, pixels.right >> kLevel, pixels.bottom >> kLevel}, false);
}

void Squares::mark(const Rect& squares, bool isIn) {
    const Rect part = squares & all_;
    for (Coord y = part.top; y < part.bottom; ++y)
        std::fill_n(&marks_[y * all_.right + part.left], part.size().width, isIn);
}

std::vector<Rect> Squares::runs() const {
    std::vector<Rect> found;
    for (Coord y = 0; y < all_.bottom; ++y) {
        const char* row = &marks_[y * all_.right];
        const char* end = row + all_.right;
        for (const char* first = std::find(row, end, true); first != end;) {
            const char* last = std::find(first, end, false);
            found.push_back(Rect::at({(first - row) * kSide, y * kSide}, (last - first) * kSide, kSide));
            first = std::find(last, end, true);
        }
    }
    return found;
}

}  // namespace vida
