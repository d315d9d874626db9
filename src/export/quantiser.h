#pragma once

#include <optional>

#include "export/colour_table.h"
#include "render/picture.h"

namespace vida {

/// The only pixel that is not opaque in a picture for a GIF.
inline constexpr Colour kClear{0, 0, 0, 0};

/// A frame as a GIF holds it.
struct IndexedFrame {
    std::vector<Colour> colours;  ///< 1 to 256
    std::vector<std::uint8_t> indices;
    /// The index, if there is one, that leaves a pixel as it is on the screen.
    std::optional<std::uint8_t> transparent;
};

/// Gives each frame of a film a table of colours. A film whose frames have at most 256 each stays exact.
///
/// Nothing flickers in any other. A pixel that does not change is not drawn again, which also leaves the
/// whole table to those that do. One that returns to its colour in the first frame is drawn as it was there,
/// so the same holds where the film starts over. One that was only cleared is drawn as it was before, while
/// such colours leave room for the rest.
class Quantiser {
public:
    /// With alpha, every frame has a transparent index, which leaves it 255 colours. The `exact` ones are
    /// never merged with others, unless they are so many as to crowd the table.
    Quantiser(Channels channels, std::vector<Colour> exact);

    /// Every picture must have the same size. `cleared` is the part of the screen that has been wiped since
    /// the last. It must hold every pixel that has become kClear.
    [[nodiscard]] IndexedFrame next(Picture picture, const Rect& cleared);

    // Of the pictures so far.
    [[nodiscard]] const std::vector<Colour>& first() const { return first_; }
    [[nodiscard]] const std::vector<Colour>& previous() const { return previous_; }

private:
    [[nodiscard]] IndexedFrame indexFirst(const Picture& picture);
    [[nodiscard]] IndexedFrame indexChanges(const Picture& picture, const Rect& cleared);
    [[nodiscard]] bool canRepeatShown(const Picture& picture, const Rect& cleared) const;
    void noteShown(const IndexedFrame& frame);

    bool hasAlpha_;
    std::vector<Colour> exactColours_;
    std::vector<Colour> shown_;  ///< with alpha: the colour that each pixel was last drawn in
    std::vector<Colour> previous_;
    std::vector<Colour> first_;
    IndexedFrame firstShown_;
    bool exact_ = true;  ///< whether every frame so far has been
};

}  // namespace vida
