#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <vector>

#include "core/geometry.h"

namespace vida {

/// The built-in typeface at one size. Characters stand on whole pixels, so each always looks the same, and
/// every digit is as wide as a zero, so a running count stands still.
class Font {
public:
    /// At a multiple of this, small letters are a whole number of pixels high too.
    static constexpr int kCrispStep = 4;

    /// A character's ink.
    struct Glyph {
        Rect box;                            ///< measured from the pen, which is on the baseline
        std::vector<std::uint8_t> coverage;  ///< row by row, up to 255
    };

    /// The height of a capital, in pixels.
    explicit Font(int capHeight);

    [[nodiscard]] static bool has(char32_t character);

    // For text that is not tied to whole pixels.
    /// How far a character moves the pen, before the `next`, which may be 0.
    [[nodiscard]] static double advanceInEms(char32_t character, char32_t next);
    /// Closed contours, measured from the pen with y downward. They are smooth at `emInPixels`.
    [[nodiscard]] static std::vector<std::vector<glm::dvec2>> outlineInEms(char32_t character,
                                                                           double emInPixels);

    [[nodiscard]] int capHeight() const { return capHeight_; }
    /// How far a character moves the pen.
    [[nodiscard]] int pitchOf(char32_t character) const;
    [[nodiscard]] const Glyph& glyphOf(char32_t character);

private:
    [[nodiscard]] float advanceOf(char32_t character) const;
    /// `shift` moves it to the right, by part of a pixel.
    [[nodiscard]] Glyph rasterise(char32_t character, float shift) const;

    int capHeight_;
    float scale_;
    std::map<char32_t, Glyph> glyphs_;
};

}  // namespace vida
