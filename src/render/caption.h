#pragma once

#include <array>

#include "render/caption_text.h"
#include "render/font.h"
#include "render/picture.h"
#include "render/theme.h"

namespace vida {

/// Writes text in the bottom-left corner of a film's pictures, on a plate close to the theme's background.
/// The text wraps and shrinks to fit. Room that a word has once had is kept for it, so neither the size nor
/// the line breaks go back and forth as its numbers change.
class Caption {
public:
    Caption(Extent size, const Theme& theme);

    /// Lays out the frames to come so that this text will fit without a change.
    void makeRoomFor(std::string_view text);

    /// In place of draw(), for a frame that is left out. Later frames are then as they would have been.
    void pass(std::string_view text);

    /// The text is UTF-8, and the picture has the size that was given. The plate is opaque.
    void draw(Picture& picture, std::string_view text);

    /// What the user should know of the latest text: characters that are left out, or that it is too small.
    [[nodiscard]] std::vector<std::string> notices() const;

private:
    /// Few enough that a caption seldom costs a GIF its exact colours.
    static constexpr int kShades = 16;

    using Lines = std::vector<std::u32string>;

    [[nodiscard]] Lines wrap(const std::vector<CaptionWord>& words) const;
    [[nodiscard]] Rect plateOf(const Lines& lines) const;
    [[nodiscard]] bool fits() const;

    Extent size_;
    std::array<Colour, kShades> shades_;  ///< from the plate to the ink
    Font font_;
    CaptionText text_;
    Rect covered_;                   ///< by every plate so far, so that the plate only grows
    std::vector<CaptionWord> room_;  ///< the longest word that each place in the text has held
};

}  // namespace vida
