#include "render/caption.h"

#include <fmt/format.h>

#include <cmath>
#include <glm/common.hpp>

namespace vida {
namespace {

using Gap = CaptionWord::Gap;

// Heights of capitals, in pixels.
constexpr int kLeastComfortable = 8;
constexpr int kLeastLegible = 5;

/// Lengths in pixels, which all follow the height of a capital.
struct Spacing {
    int capHeight = 0;
    int margin = capHeight < kLeastComfortable ? 0 : capHeight;  ///< between the plate and the picture's edge
    int padding = ceilDiv(2 * capHeight, 3);                     ///< between the text and the plate's edge
    int linePitch = ceilDiv(7 * capHeight, 4);
};

int usualCapHeight(Extent size) {
    constexpr double kShareOfHeight = 1.0 / 45;
    const auto steps = static_cast<int>(std::lround(size.height * kShareOfHeight / Font::kCrispStep));
    return std::max(steps * Font::kCrispStep, kLeastComfortable);
}

int nextSmaller(int capHeight) {
    constexpr int kLargestFineStep = 12;
    return capHeight - (capHeight > kLargestFineStep ? Font::kCrispStep : 1);
}

int widthOf(const Font& font, std::u32string_view characters) {
    int width = 0;
    for (const char32_t character : characters) width += font.pitchOf(character);
    return width;
}

/// It stands a little apart from the background, so that the cells it cuts look covered and not broken.
Colour plateColourOf(const Theme& theme) {
    constexpr int kLevelsApart = 14;
    const Colour background = theme.background();
    const int change = theme.isLight() ? -kLevelsApart : kLevelsApart;
    const auto moved = [&](int level) {
        return static_cast<std::uint8_t>(std::clamp(level + change, 0, 255));
    };
    return {moved(background.red), moved(background.green), moved(background.blue)};
}

/// White or black ink over `coverage` of a pixel of the plate.
Colour shadeOf(const Theme& theme, float coverage) {
    // The eye makes much of a little light, so true coverage would swell white letters and thin black ones.
    constexpr float kWhiteExponent = 1.6F;
    constexpr float kBlackExponent = 2;
    const Light plate = toLight(plateColourOf(theme));
    if (theme.isLight()) return toColour(plate * std::pow(1 - coverage, kBlackExponent));
    return toColour(glm::mix(plate, Light(1), std::pow(coverage, kWhiteExponent)));
}

/// Adds a line's ink to the coverage of an area.
void writeLine(Font& font, std::u32string_view line, Point pen, const Rect& area,
               std::vector<std::uint8_t>& coverage) {
    for (const char32_t character : line) {
        const Font::Glyph& glyph = font.glyphOf(character);
        const Rect box = glyph.box.moved(pen);
        const Rect shown = box & area;
        for (Coord y = shown.top; y < shown.bottom; ++y) {
            for (Coord x = shown.left; x < shown.right; ++x) {
                std::uint8_t& covered = coverage[(y - area.top) * area.width() + (x - area.left)];
                covered = std::max(covered, glyph.coverage[(y - box.top) * box.width() + (x - box.left)]);
            }
        }
        pen.x += font.pitchOf(character);
    }
}

}  // namespace

Caption::Caption(Extent size, const Theme& theme) : size_(size), font_(usualCapHeight(size)) {
    for (int shade = 0; shade < kShades; ++shade)
        shades_[shade] = shadeOf(theme, static_cast<float>(shade) / (kShades - 1));
}

void Caption::makeRoomFor(std::string_view text) {
    text_ = CaptionText::parse(text);
    room_.resize(text_.words.size());
    for (std::size_t i = 0; i < room_.size(); ++i) {
        const CaptionWord& word = text_.words[i];
        room_[i].gap = word.gap;
        if (word.characters.size() > room_[i].characters.size()) room_[i].characters = word.characters;
    }
    while (font_.capHeight() > 1 && !fits()) font_ = Font(nextSmaller(font_.capHeight()));
}

/// Lines break where those of room_ would.
Caption::Lines Caption::wrap(const std::vector<CaptionWord>& words) const {
    const Spacing spacing{font_.capHeight()};
    const int widest = size_.width - 2 * (spacing.margin + spacing.padding);
    Lines lines(1);
    int width = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::u32string gap = words[i].gap == Gap::Space ? U" " : U"";
        const int wordWidth = widthOf(font_, room_[i].characters);
        const int joinedWidth = width + widthOf(font_, gap) + wordWidth;
        if (words[i].gap == Gap::LineBreak || (width > 0 && joinedWidth > widest)) {
            lines.push_back(words[i].characters);
            width = wordWidth;
        } else {
            lines.back() += gap + words[i].characters;
            width = joinedWidth;
        }
    }
    return lines;
}

Rect Caption::plateOf(const Lines& lines) const {
    const Spacing spacing{font_.capHeight()};
    int textWidth = 0;
    for (const std::u32string& line : lines) textWidth = std::max(textWidth, widthOf(font_, line));
    const Coord textHeight = (std::ssize(lines) - 1) * spacing.linePitch + font_.capHeight();
    const Point bottomLeft{spacing.margin + spacing.padding, size_.height - spacing.margin - spacing.padding};
    return Rect::at(bottomLeft - Point{0, textHeight}, textWidth, textHeight).grown(spacing.padding);
}

/// Text that can afford to shrink leaves most of the picture clear.
bool Caption::fits() const {
    constexpr int kPartsOfPicture = 3;
    const Rect plate = plateOf(wrap(room_));
    if (font_.capHeight() > kLeastComfortable && plate.height() * kPartsOfPicture > size_.height)
        return false;
    return Rect::of(size_).contains(plate.grown(Spacing{font_.capHeight()}.margin));
}

void Caption::pass(std::string_view text) {
    makeRoomFor(text);
    if (!text_.words.empty()) covered_ = (covered_ | plateOf(wrap(text_.words))) & Rect::of(size_);
}

void Caption::draw(Picture& picture, std::string_view text) {
    pass(text);
    if (text_.words.empty()) return;
    const Spacing spacing{font_.capHeight()};
    const Lines lines = wrap(text_.words);
    const Rect plate = plateOf(lines);
    const Rect& area = covered_;

    std::vector<std::uint8_t> coverage(area.size().area());
    Point pen = plate.corner() + Point{spacing.padding, spacing.padding + font_.capHeight()};
    for (const std::u32string& line : lines) {
        writeLine(font_, line, pen, area, coverage);
        pen.y += spacing.linePitch;
    }

    constexpr int kCoveragePerShade = 256 / kShades;
    auto ink = coverage.begin();
    for (Coord y = area.top; y < area.bottom; ++y) {
        for (Coord x = area.left; x < area.right; ++x, ++ink)
            picture.pixels[y * size_.width + x] = shades_[*ink / kCoveragePerShade];
    }
}

std::vector<std::string> Caption::notices() const {
    std::vector<std::string> notices;
    if (!text_.missing.empty())
        notices.push_back("the caption leaves out what its typeface cannot show: " +
                          listOfMissing(text_.missing));
    if (font_.capHeight() < kLeastLegible && !text_.words.empty()) {
        notices.push_back(fmt::format(
            "the caption is too small to read in a {}x{} picture; shorten it, or try a larger --size",
            size_.width, size_.height));
    }
    return notices;
}

}  // namespace vida
