#include "render/title.h"

#include <fmt/format.h>
#include <stb/stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>

#include "core/errors.h"
#include "core/numbers.h"
#include "render/caption_text.h"

namespace vida {
namespace {

// The heights of a capital, in cells.
constexpr Coord kLeastTitleHeight = 5;
constexpr Coord kLeastKernedHeight = 16;  // below it, rounding would make letters touch
constexpr Coord kUsualTitleHeight = 64;
constexpr Coord kMostTitleHeight = 1 << 20;  // the rasteriser works in floats

/// From one baseline to the next, in heights of a capital.
constexpr double kTitleLeading = 1.5;

const stbtt_fontinfo* boldOutlines() {
    static const stbtt_fontinfo kOutlines = [] {
        stbtt_fontinfo font{};
        stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(titleFontFiles()[0].contents.data()), 0);
        return font;
    }();
    return &kOutlines;
}

Coord nearestCell(double position) {
    return std::llround(position);
}

/// A cell is live if the outline covers half of it.
void addCovered(std::span<const std::uint8_t> row, Point start, Pattern& cells) {
    constexpr std::uint8_t kHalfCovered = 128;
    const auto isLive = [](std::uint8_t coverage) { return coverage >= kHalfCovered; };
    for (auto first = std::ranges::find_if(row, isLive); first != row.end();) {
        const auto last = std::find_if_not(first, row.end(), isLive);
        cells.addRun({start + Point{first - row.begin(), 0}, last - first});
        first = std::find_if(last, row.end(), isLive);
    }
}

/// The letters of a title at one size.
class TitleLayout {
public:
    TitleLayout(const std::vector<std::u32string>& lines, Coord capHeight)
        : keepsApart_(capHeight < kLeastKernedHeight) {
        int capUnits = 0;
        stbtt_GetCodepointBox(boldOutlines(), 'H', nullptr, nullptr, nullptr, &capUnits);
        scale_ = static_cast<double>(capHeight) / capUnits;
        const Coord leading = nearestCell(kTitleLeading * static_cast<double>(capHeight));
        Coord baseline = 0;
        for (const std::u32string& line : lines) {
            addLine(line, baseline);
            baseline += leading;
        }
    }

    /// Holds all the cells.
    [[nodiscard]] const Rect& ink() const { return ink_; }

    /// At most what the cells take.
    [[nodiscard]] double bytes() const {
        double blocks = 0;
        for (const Letter& letter : letters_) blocks += letter.ink.coarsened(kBlockLevel).grown(1).area();
        return std::min(blocks, ink_.coarsened(kBlockLevel).grown(1).area()) * Pattern::kBytesPerBlock;
    }

    /// With the ink's corner at `corner`.
    [[nodiscard]] Pattern cellsAt(Point corner, const Limits& limits) const {
        Pattern cells;
        for (const Letter& letter : letters_) fill(letter, corner - ink_.corner(), cells, limits);
        return cells;
    }

private:
    struct Letter {
        int glyph = 0;
        Rect ink;        ///< whole cells
        double pen = 0;  ///< its x, from the ink's left
        Coord baseline = 0;
    };

    /// Each letter's width is rounded, and its outline is centred in that, so an O stays symmetric.
    [[nodiscard]] std::optional<Letter> letterAt(int glyph, double pen, Coord baseline) const {
        int left = 0;
        int bottom = 0;
        int right = 0;
        int top = 0;
        stbtt_GetGlyphBox(boldOutlines(), glyph, &left, &bottom, &right, &top);
        if (right <= left) return std::nullopt;
        const double middle = scale_ * (left + right) / 2;
        const Coord width = std::max<Coord>(nearestCell(scale_ * (right - left)), 1);
        const double halfWidth = static_cast<double>(width) / 2;
        const Coord inkLeft = nearestCell(pen + middle - halfWidth);
        const Coord inkTop = baseline - nearestCell(scale_ * top);
        const Coord inkBottom = std::max(baseline - nearestCell(scale_ * bottom), inkTop + 1);
        return Letter{glyph, {inkLeft, inkTop, inkLeft + width, inkBottom}, halfWidth - middle, baseline};
    }

    void addLine(const std::u32string& line, Coord baseline) {
        std::vector<Letter> letters;
        Rect lineInk;
        double pen = 0;
        int previous = 0;
        for (const char32_t character : line) {
            const int glyph = stbtt_FindGlyphIndex(boldOutlines(), static_cast<int>(character));
            if (previous != 0) pen += scale_ * stbtt_GetGlyphKernAdvance(boldOutlines(), previous, glyph);
            int advance = 0;
            stbtt_GetGlyphHMetrics(boldOutlines(), glyph, &advance, nullptr);
            if (auto letter = letterAt(glyph, pen, baseline)) {
                const bool isAccent = advance == 0;
                if (keepsApart_ && !isAccent && !letters.empty()) {
                    const Coord push = std::max<Coord>(lineInk.right + 1 - letter->ink.left, 0);
                    letter->ink = letter->ink.moved({push, 0});
                    pen += static_cast<double>(push);
                }
                letters.push_back(*letter);
                lineInk = lineInk | letter->ink;
            }
            pen += scale_ * advance;
            previous = glyph;
        }
        for (Letter& letter : letters) {
            letter.ink = letter.ink.moved({-lineInk.centre().x, 0});
            ink_ = ink_ | letter.ink;
            letters_.push_back(letter);
        }
    }

    /// A band of rows at a time, since a letter may be huge.
    void fill(const Letter& letter, Point shift, Pattern& cells, const Limits& limits) const {
        constexpr Coord kBandRows = 16;
        constexpr float kFlatness = 0.05F;  // how far, in cells, a chord may stray from its curve
        constexpr int kFirstRow =
            1;  // at row 0, stb_truetype 1.26 asserts that no edge ends above the bitmap
        constexpr int kYRunsDown = 1;
        const auto release = [](stbtt_vertex* shape) { stbtt_FreeShape(boldOutlines(), shape); };
        stbtt_vertex* vertices = nullptr;
        const int vertexCount = stbtt_GetGlyphShape(boldOutlines(), letter.glyph, &vertices);
        const std::unique_ptr<stbtt_vertex, decltype(release)> owner(vertices, release);
        const auto scale = static_cast<float>(scale_);
        for (Coord top = letter.ink.top; top < letter.ink.bottom; top += kBandRows) {
            limits.poll();
            const Rect band = letter.ink & Rect{letter.ink.left, top, letter.ink.right, top + kBandRows};
            const Extent size = band.size();
            std::vector<std::uint8_t> coverage(size.area());
            stbtt__bitmap bitmap{size.width, size.height, size.width, coverage.data()};
            const auto baseline = static_cast<float>(kFirstRow + letter.baseline - top);
            stbtt_Rasterize(&bitmap, kFlatness, vertices, vertexCount, scale, scale,
                            static_cast<float>(letter.pen), baseline, 0, kFirstRow, kYRunsDown, nullptr);
            for (int y = 0; y < size.height; ++y) {
                const std::uint8_t* row = &coverage[static_cast<std::size_t>(y) * size.width];
                addCovered({row, row + size.width}, band.corner() + shift + Point{0, y}, cells);
            }
        }
    }

    bool keepsApart_;   ///< whether a dead column stands between letters
    double scale_ = 0;  ///< cells for a unit of the typeface
    std::vector<Letter> letters_;
    Rect ink_;
};

std::vector<std::u32string> titleLinesOf(const CaptionText& text) {
    std::vector<std::u32string> lines(1);
    for (const auto& [gap, characters] : text.words) {
        if (gap == CaptionWord::Gap::LineBreak) lines.emplace_back();
        if (gap == CaptionWord::Gap::Space) lines.back() += U' ';
        lines.back() += characters;
    }
    return lines;
}

/// The greatest height of a capital at which the lines fit.
Coord capHeightWithin(const Rect& box, const std::vector<std::u32string>& lines, const Limits& limits) {
    const auto fits = [&](const Rect& ink) {
        return ink.width() <= box.width() && ink.height() <= box.height();
    };
    const Rect least = TitleLayout(lines, kLeastTitleHeight).ink();
    if (!fits(least)) {
        throw InputError(
            "the text needs at least {}x{} cells, and has {}x{}; use a larger --soup or --board, or break its lines",
            least.width(), least.height(), box.width(), box.height());
    }
    Coord fitting = kLeastTitleHeight;
    Coord tooHigh = kMostTitleHeight + 1;
    while (tooHigh - fitting > 1) {
        limits.poll();
        const Coord middle = (fitting + tooHigh) / 2;
        (fits(TitleLayout(lines, middle).ink()) ? fitting : tooHigh) = middle;
    }
    return fitting;
}

}  // namespace

Title Title::draw(std::string_view text, const std::optional<Rect>& box, const Limits& limits) {
    const CaptionText parsed = CaptionText::parse(text);
    const std::vector<std::u32string> lines = titleLinesOf(parsed);
    const TitleLayout layout(lines, box ? capHeightWithin(*box, lines, limits) : kUsualTitleHeight);
    const Rect ink = layout.ink();
    if (ink.empty() && !parsed.missing.empty())
        throw InputError("the text has nothing to draw: the typeface lacks {}", parsed.missing.front());
    if (ink.empty()) throw InputError("the text has nothing to draw: it is all blanks");
    if (layout.bytes() > static_cast<double>(limits.memory)) {
        throw TooLarge(
            "the text at {}x{} cells needs more than the {} of memory that it may use; try a smaller --soup",
            ink.width(), ink.height(), formatBytes(static_cast<double>(limits.memory)));
    }
    const Rect frame = box.value_or(Rect::centred(ink.width(), ink.height()).grown(kUsualTitleHeight / 2));
    const Point margin{(frame.width() - ink.width()) / 2, (frame.height() - ink.height()) / 2};
    return {layout.cellsAt(frame.corner() + margin, limits), frame, parsed.missing};
}

}  // namespace vida
