#include "terminal/half_blocks.h"

#include <cmath>

namespace vida {
namespace {

constexpr ScreenSymbol kUpperHalf{"▀"};
constexpr ScreenSymbol kLowerHalf{"▄"};
constexpr ScreenSymbol kOffBoardDot{"·"};
constexpr auto kShadedBlocks = std::to_array<ScreenSymbol>({{" "}, {"░"}, {"▒"}, {"▓"}, {"█"}});

/// Always the lower block, since in a font whose blocks fall short the two halves would look different.
ScreenCharacter inColour(ColourCode upper, ColourCode lower) {
    if (upper == lower) return {.style = {.background = upper}};
    return {kLowerHalf, {.foreground = lower, .background = upper}};
}

ScreenSymbol withoutColour(std::optional<Colour> upper, std::optional<Colour> lower, bool showsDensity) {
    if (!upper && !lower) return kOffBoardDot;
    const float above = luminance(toLight(upper.value_or(Colour())));
    const float below = luminance(toLight(lower.value_or(Colour())));
    if (!showsDensity && (above > 0) != (below > 0)) return above > 0 ? kUpperHalf : kLowerHalf;
    constexpr float kFullShade = kShadedBlocks.size() - 1;
    const float shade = std::ceil(kFullShade * std::min((above + below) / 2, 1.0F));
    return kShadedBlocks.at(static_cast<std::size_t>(shade));
}

}  // namespace

void drawHalfBlocks(Screen& screen, const PixelColours& picture, const Theme& theme, ColourDepth depth) {
    // Stronger than in a picture, so that it is another of the 256 colours, and shows under a flat theme too.
    constexpr double kInkOffBoard = 0.1;
    const Colour offBoard = blend(theme.background(), theme.ink(), kInkOffBoard);
    const auto codeOf = [&](std::optional<Colour> colour) {
        return ColourCode(colour.value_or(offBoard), depth);
    };

    const int width = picture.size.width;
    for (int row = 0; row < picture.size.height / kPixelsInRow; ++row) {
        for (int column = 0; column < width; ++column) {
            const std::optional<Colour> upper = picture.colours[kPixelsInRow * row * width + column];
            const std::optional<Colour> lower = picture.colours[(kPixelsInRow * row + 1) * width + column];
            if (depth == ColourDepth::None) {
                screen.put(column, row, {withoutColour(upper, lower, picture.showsDensity)});
            } else {
                screen.put(column, row, inColour(codeOf(upper), codeOf(lower)));
            }
        }
    }
}

}  // namespace vida
