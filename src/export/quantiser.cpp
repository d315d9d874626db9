#include "export/quantiser.h"

#include <algorithm>
#include <bit>

namespace vida {
namespace {

constexpr std::size_t kMostColours = 256;

/// A frame may have to repeat this many colours of earlier ones, and needs room for its own too.
constexpr std::size_t kMostRepeatedColours = 192;

bool same(Colour first, Colour second) {
    return std::bit_cast<std::uint32_t>(first) == std::bit_cast<std::uint32_t>(second);
}

/// An error shows most in a flat area, such as the inside of a cell.
float weightAt(const Picture& picture, std::size_t at) {
    constexpr float kWeightIfFlat = 64;
    const auto width = static_cast<std::size_t>(picture.size.width);
    if (at <= width) return 1;
    const auto matches = [&](std::size_t back) {
        return same(picture.pixels[at - back], picture.pixels[at]);
    };
    return matches(width + 1) && matches(width) && matches(1) ? kWeightIfFlat : 1;
}

ColourTable tableOf(const Picture& picture, std::span<const Colour> exact) {
    ColourTable table(exact);
    for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
        if (!same(picture.pixels[at], kClear)) table.weigh(picture.pixels[at], weightAt(picture, at));
    }
    return table;
}

IndexedFrame indexWhole(const Picture& picture, ColourTable& table, std::size_t colours) {
    IndexedFrame frame{table.choose(colours)};
    frame.indices.resize(picture.pixels.size());
    std::ranges::transform(picture.pixels, frame.indices.begin(),
                           [&](Colour colour) { return table.indexOf(colour); });
    return frame;
}

/// A frame that draws nothing yet, with a transparent index after its colours.
IndexedFrame blankFrame(std::vector<Colour> colours, Extent size) {
    IndexedFrame frame{std::move(colours)};
    frame.transparent = frame.colours.size();
    frame.colours.push_back(kClear);
    frame.indices.assign(size.area(), *frame.transparent);
    return frame;
}

void forEachPixelIn(const Rect& part, Extent size, const auto& visit) {
    for (Coord y = part.top; y < part.bottom; ++y) {
        const auto start = static_cast<std::size_t>(y * size.width + part.left);
        const auto end = static_cast<std::size_t>(y * size.width + part.right);
        for (std::size_t at = start; at < end; ++at) visit(at);
    }
}

}  // namespace

Quantiser::Quantiser(Channels channels, std::vector<Colour> exact) : hasAlpha_(channels == Channels::Rgba) {
    constexpr std::size_t kOtherEssentials = 3;  // black, white and the transparent index
    if (exact.size() + kOtherEssentials + kMostRepeatedColours <= kMostColours)
        exactColours_ = std::move(exact);
}

IndexedFrame Quantiser::next(Picture picture, const Rect& cleared) {
    IndexedFrame frame = first_.empty() ? indexFirst(picture) : indexChanges(picture, cleared);
    previous_ = std::move(picture.pixels);
    if (hasAlpha_) noteShown(frame);
    return frame;
}

void Quantiser::noteShown(const IndexedFrame& frame) {
    shown_.resize(frame.indices.size());
    for (std::size_t at = 0; at < shown_.size(); ++at) {
        if (frame.indices[at] != frame.transparent) shown_[at] = frame.colours[frame.indices[at]];
    }
}

IndexedFrame Quantiser::indexFirst(const Picture& picture) {
    ColourTable table = tableOf(picture, exactColours_);
    exact_ = table.count() <= kMostColours - (hasAlpha_ ? 1 : 0);
    const std::size_t colours = exact_ ? kMostColours : kMostRepeatedColours;
    first_ = picture.pixels;
    firstShown_ =
        hasAlpha_ ? blankFrame(table.choose(colours), picture.size) : indexWhole(picture, table, colours);
    for (std::size_t at = 0; hasAlpha_ && at < first_.size(); ++at) {
        if (!same(first_[at], kClear)) firstShown_.indices[at] = table.indexOf(first_[at]);
    }
    return firstShown_;
}

bool Quantiser::canRepeatShown(const Picture& picture, const Rect& cleared) const {
    if (cleared.empty()) return false;
    ColourTable table;
    forEachPixelIn(cleared, picture.size, [&](std::size_t at) {
        const Colour colour = picture.pixels[at];
        if (!same(colour, kClear) && same(colour, previous_[at])) table.weigh(shown_[at], 1);
    });
    return table.count() <= kMostRepeatedColours;
}

IndexedFrame Quantiser::indexChanges(const Picture& picture, const Rect& cleared) {
    const bool repeatsShown = canRepeatShown(picture, cleared);
    // `visit` hears the place of a pixel, the colour to draw, and whether no other will do.
    const auto forEachChange = [&](auto visit) {
        for (std::size_t at = 0; at < previous_.size(); ++at) {
            const Colour colour = picture.pixels[at];
            if (same(colour, previous_[at]) || same(colour, kClear)) continue;
            const bool returned = same(colour, first_[at]);
            visit(at, returned ? firstShown_.colours[firstShown_.indices[at]] : colour, returned);
        }
        forEachPixelIn(cleared, picture.size, [&](std::size_t at) {
            const Colour colour = picture.pixels[at];
            if (same(colour, kClear) || !same(colour, previous_[at])) return;
            visit(at, repeatsShown ? shown_[at] : colour, repeatsShown);
        });
    };
    ColourTable table(exactColours_);
    forEachChange([&](std::size_t at, Colour colour, bool isEssential) {
        table.weigh(colour, isEssential ? ColourTable::kEssential : weightAt(picture, at));
    });

    // A full table has no room for a transparent index, so the frame is exact only if it is drawn whole.
    if (exact_ && !hasAlpha_ && table.count() == kMostColours) {
        ColourTable whole = tableOf(picture, exactColours_);
        if (whole.count() == kMostColours) return indexWhole(picture, whole, kMostColours);
    }
    exact_ = exact_ && table.count() < kMostColours;

    IndexedFrame frame = blankFrame(table.choose(kMostColours - 1), picture.size);
    forEachChange([&](std::size_t at, Colour colour, bool /*isEssential*/) {
        frame.indices[at] = table.indexOf(colour);
    });
    return frame;
}

}  // namespace vida
