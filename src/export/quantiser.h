#pragma once

#include <optional>

#include "export/colour_table.h"
#include "render/picture.h"

namespace vida {

/// A frame as a GIF holds it.
struct IndexedFrame {
    std::vector<Colour> colours;  ///< 1 to 256
    std::vector<std::uint8_t> indices;
    /// The index, if there is one, that leaves a pixel as the frame before showed it.
    std::optional<std::uint8_t> transparent;
};

/// Gives each frame of a film a table of colours. A film whose frames have at most 256 each stays exact.
///
/// Nothing flickers in any other. A pixel that does not change is not drawn again, which also leaves the
/// whole table to those that do. One that returns to its colour in the first frame is drawn as it was there,
/// so the same holds where the film starts over.
class Quantiser {
public:
    /// Every picture must have the same size.
    [[nodiscard]] IndexedFrame next(Picture picture);

private:
    [[nodiscard]] IndexedFrame indexFirst(const Picture& picture);
    [[nodiscard]] IndexedFrame indexChanges(const Picture& picture);

    std::vector<Colour> previous_;
    std::vector<Colour> first_;
    IndexedFrame firstShown_;
    bool exact_ = true;  ///< whether every frame so far has been
};

}  // namespace vida
