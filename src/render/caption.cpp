#include "render/caption.h"

#include <stb/stb_truetype.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "render/typeface.h"

namespace vida {

namespace {

/// UTF-8 that is broken gives odd letters, and nothing worse.
std::vector<int> codePoints(std::string_view text) {
    std::vector<int> codes;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const int length = std::countl_one(byte);
        if (length == 1 && !codes.empty()) {
            codes.back() = (codes.back() << 6 | (byte & 0x3F)) & 0x1FFFFF;
        } else {
            codes.push_back(byte & 0x7F >> length);
        }
    }
    return codes;
}

}  // namespace

void addCaption(Picture& picture, std::string_view text, const Theme& theme) {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(typeface().data()), 0);
    const int height = std::max(14, picture.size.height / 30);
    const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));

    // Every digit is as wide as a zero, so that a running count stands still.
    const auto widthOf = [&](int code) {
        int width = 0;
        stbtt_GetCodepointHMetrics(&font, code, &width, nullptr);
        return static_cast<int>(std::lround(scale * static_cast<float>(width)));
    };
    const auto pitchOf = [&](int code) { return widthOf(code >= '0' && code <= '9' ? '0' : code); };
    const std::vector<int> codes = codePoints(text);
    Coord length = 0;
    for (const int code : codes) length += pitchOf(code);

    const Rect whole{0, 0, picture.size.width, picture.size.height};
    const auto forEachPixel = [&](const Rect& area, auto change) {
        const Rect part = area & whole;
        for (Coord y = part.top; y < part.bottom; ++y) {
            for (Coord x = part.left; x < part.right; ++x)
                change(picture.pixels[y * whole.right + x], Point{x, y} - area.corner());
        }
    };
    const Rect line = Rect::at({height, whole.bottom - Coord{2} * height}, length, height);
    forEachPixel(line.grown(height / 3),
                 [&](Colour& pixel, Point) { pixel = theme.stops[0]; });
    Point pen{line.left, line.top + height * 4 / 5};
    for (const int code : codes) {
        Extent size;
        int left = 0;
        int top = 0;
        unsigned char* ink =
            stbtt_GetCodepointBitmap(&font, scale, scale, code, &size.width, &size.height, &left, &top);
        const Point corner = pen + Point{left + (pitchOf(code) - widthOf(code)) / 2, top};
        forEachPixel(Rect::at(corner, size.width, size.height), [&](Colour& pixel, Point at) {
            if (ink[at.y * size.width + at.x] > 127) pixel = theme.stops.back();
        });
        stbtt_FreeBitmap(ink, nullptr);
        pen.x += pitchOf(code);
    }
}

}  // namespace vida
