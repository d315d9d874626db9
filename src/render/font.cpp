#include "render/font.h"

#include <stb/stb_truetype.h>

#include <array>
#include <cmath>
#include <numeric>

#include "render/typeface.h"

namespace vida {
namespace {

const stbtt_fontinfo* outlines() {
    static const stbtt_fontinfo kOutlines = [] {
        stbtt_fontinfo font{};
        stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(typeface().data()), 0);
        return font;
    }();
    return &kOutlines;
}

float capHeightInUnits() {
    int top = 0;
    stbtt_GetCodepointBox(outlines(), 'H', nullptr, nullptr, nullptr, &top);
    return static_cast<float>(top);
}

/// The same ink scores more where it fills few pixels than where it is smeared over many.
double sharpnessOf(const Font::Glyph& glyph) {
    return std::inner_product(glyph.coverage.begin(), glyph.coverage.end(), glyph.coverage.begin(), 0.0);
}

}  // namespace

Font::Font(int capHeight)
    : capHeight_(capHeight), scale_(static_cast<float>(capHeight) / capHeightInUnits()) {}

bool Font::has(char32_t character) {
    return stbtt_FindGlyphIndex(outlines(), static_cast<int>(character)) != 0;
}

float Font::advanceOf(char32_t character) const {
    int advance = 0;
    stbtt_GetCodepointHMetrics(outlines(), static_cast<int>(character), &advance, nullptr);
    return scale_ * static_cast<float>(advance);
}

int Font::pitchOf(char32_t character) const {
    const bool isFigure = character >= '0' && character <= '9';
    return static_cast<int>(std::lround(advanceOf(isFigure ? '0' : character)));
}

// The rasteriser does no hinting, so each character is nudged to where its stems lie best on the pixels.
const Font::Glyph& Font::glyphOf(char32_t character) {
    constexpr std::array kNudges{0.0F, -0.15F, 0.15F, -0.3F, 0.3F};
    const auto [entry, isNew] = glyphs_.try_emplace(character);
    Glyph& best = entry->second;
    if (!isNew) return best;
    const float toCentre = (static_cast<float>(pitchOf(character)) - advanceOf(character)) / 2;
    for (const float nudge : kNudges) {
        Glyph glyph = rasterise(character, toCentre + nudge);
        if (sharpnessOf(glyph) > sharpnessOf(best)) best = std::move(glyph);
    }
    return best;
}

Font::Glyph Font::rasterise(char32_t character, float shift) const {
    Extent size;
    int left = 0;
    int top = 0;
    unsigned char* ink =
        stbtt_GetCodepointBitmapSubpixel(outlines(), scale_, scale_, shift, 0, static_cast<int>(character),
                                         &size.width, &size.height, &left, &top);
    if (ink == nullptr) return {};
    Glyph glyph{Rect::at({left, top}, size.width, size.height), {ink, ink + size.area()}};
    stbtt_FreeBitmap(ink, nullptr);
    return glyph;
}

}  // namespace vida
