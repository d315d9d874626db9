#include "export/quantiser.h"

#include <algorithm>
#include <bit>

namespace vida {
namespace {

constexpr std::size_t kMostColours = 256;

/// Later frames may have to repeat all the colours of the first, and need room for their own too.
constexpr std::size_t kColoursOfInexactFirstFrame = 192;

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

ColourTable tableOf(const Picture& picture) {
    ColourTable table;
    for (std::size_t at = 0; at < picture.pixels.size(); ++at)
        table.weigh(picture.pixels[at], weightAt(picture, at));
    return table;
}

IndexedFrame indexWhole(const Picture& picture, ColourTable& table) {
    IndexedFrame frame{
        table.choose(table.count() <= kMostColours ? kMostColours : kColoursOfInexactFirstFrame)};
    frame.indices.resize(picture.pixels.size());
    std::ranges::transform(picture.pixels, frame.indices.begin(),
                           [&](Colour colour) { return table.indexOf(colour); });
    return frame;
}

}  // namespace

IndexedFrame Quantiser::next(Picture picture) {
    IndexedFrame frame = first_.empty() ? indexFirst(picture) : indexChanges(picture);
    previous_ = std::move(picture.pixels);
    return frame;
}

IndexedFrame Quantiser::indexFirst(const Picture& picture) {
    ColourTable table = tableOf(picture);
    exact_ = table.count() <= kMostColours;
    first_ = picture.pixels;
    firstShown_ = indexWhole(picture, table);
    return firstShown_;
}

IndexedFrame Quantiser::indexChanges(const Picture& picture) {
    const auto forEachChange = [&](auto visit) {
        for (std::size_t at = 0; at < previous_.size(); ++at) {
            const Colour colour = picture.pixels[at];
            if (same(colour, previous_[at])) continue;
            const bool returned = same(colour, first_[at]);
            visit(at, returned ? firstShown_.colours[firstShown_.indices[at]] : colour, returned);
        }
    };
    ColourTable table;
    forEachChange([&](std::size_t at, Colour colour, bool returned) {
        table.weigh(colour, returned ? ColourTable::kEssential : weightAt(picture, at));
    });

    // A full table has no room for a transparent index, so the frame is exact only if it is drawn whole.
    if (exact_ && table.count() == kMostColours) {
        ColourTable whole = tableOf(picture);
        if (whole.count() == kMostColours) return indexWhole(picture, whole);
    }
    exact_ = exact_ && table.count() < kMostColours;

    IndexedFrame frame{table.choose(kMostColours - 1)};
    frame.transparent = frame.colours.size();
    frame.colours.emplace_back();
    frame.indices.assign(picture.pixels.size(), *frame.transparent);
    forEachChange(
        [&](std::size_t at, Colour colour, bool /*returned*/) { frame.indices[at] = table.indexOf(colour); });
    return frame;
}

}  // namespace vida
