#include "render/font.h"

#include <stb/stb_truetype.h>

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>
#include <span>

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

bool isFigure(char32_t character) {
    return character >= '0' && character <= '9';
}

double emsPerUnit() {
    return stbtt_ScaleForMappingEmToPixels(outlines(), 1);
}

double ownAdvanceInEms(char32_t character) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(outlines(), static_cast<int>(character), &advance, nullptr);
    return emsPerUnit() * advance;
}

/// Adds the points after the first of a Bezier curve.
void addCurve(std::vector<glm::dvec2>& contour, const std::vector<glm::dvec2>& controls, double emInPixels) {
    // The pieces stray from the curve by the square of their length.
    const double pixels = emInPixels * glm::distance(controls.front(), controls.back());
    const int pieces = 1 + static_cast<int>(std::sqrt(pixels));
    for (int piece = 1; piece <= pieces; ++piece) {
        std::vector<glm::dvec2> points = controls;
        for (; points.size() > 1; points.pop_back()) {
            for (std::size_t i = 0; i + 1 < points.size(); ++i)
                points[i] = glm::mix(points[i], points[i + 1], static_cast<double>(piece) / pieces);
        }
        contour.push_back(points.front());
    }
}

}  // namespace

Font::Font(int capHeight)
    : capHeight_(capHeight), scale_(static_cast<float>(capHeight) / capHeightInUnits()) {}

bool Font::has(char32_t character) {
    return stbtt_FindGlyphIndex(outlines(), static_cast<int>(character)) != 0;
}

double Font::advanceInEms(char32_t character, char32_t next) {
    if (isFigure(character)) return ownAdvanceInEms('0');
    if (isFigure(next) || next == 0) return ownAdvanceInEms(character);
    const int kerning =
        stbtt_GetCodepointKernAdvance(outlines(), static_cast<int>(character), static_cast<int>(next));
    return ownAdvanceInEms(character) + emsPerUnit() * kerning;
}

std::vector<std::vector<glm::dvec2>> Font::outlineInEms(char32_t character, double emInPixels) {
    const glm::dvec2 toCentre((advanceInEms(character, 0) - ownAdvanceInEms(character)) / 2, 0);
    const auto inEms = [&](int x, int y) { return toCentre + emsPerUnit() * glm::dvec2(x, -y); };
    stbtt_vertex* vertices = nullptr;
    const int count = stbtt_GetCodepointShape(outlines(), static_cast<int>(character), &vertices);
    std::vector<std::vector<glm::dvec2>> contours;
    for (const stbtt_vertex& vertex : std::span(vertices, count)) {
        const glm::dvec2 end = inEms(vertex.x, vertex.y);
        if (vertex.type == STBTT_vmove) contours.emplace_back();
        std::vector<glm::dvec2>& contour = contours.back();
        if (vertex.type == STBTT_vcurve) {
            addCurve(contour, {contour.back(), inEms(vertex.cx, vertex.cy), end}, emInPixels);
        } else if (vertex.type == STBTT_vcubic) {
            addCurve(contour,
                     {contour.back(), inEms(vertex.cx, vertex.cy), inEms(vertex.cx1, vertex.cy1), end},
                     emInPixels);
        } else {
            contour.push_back(end);
        }
    }
    stbtt_FreeShape(outlines(), vertices);
    return contours;
}

float Font::advanceOf(char32_t character) const {
    int advance = 0;
    stbtt_GetCodepointHMetrics(outlines(), static_cast<int>(character), &advance, nullptr);
    return scale_ * static_cast<float>(advance);
}

int Font::pitchOf(char32_t character) const {
    return static_cast<int>(std::lround(advanceOf(isFigure(character) ? '0' : character)));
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
