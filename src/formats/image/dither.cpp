#include "formats/image/dither.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/vec3.hpp>

namespace vida {
namespace {

constexpr int kBitsInWord = 64;

/// What each level of an sRGB channel holds back of its own light.
const std::array<Ink, UINT8_MAX + 1> kChannelInk = [] {
    std::array<Ink, UINT8_MAX + 1> inks{};
    for (int level = 0; level <= UINT8_MAX; ++level) {
        const double light = glm::convertSRGBToLinear(glm::dvec3(level) / double{UINT8_MAX}).x;
        inks[level] = static_cast<Ink>(std::lround(kFullInk * (1 - light)));
    }
    return inks;
}();

}  // namespace

Ink inkOf(Pixel pixel) {
    // Rec. 709's shares of luminance.
    constexpr Ink kRed = 2126;
    constexpr Ink kGreen = 7152;
    constexpr Ink kBlue = 722;
    const Ink weighted =
        kRed * kChannelInk[pixel.red] + kGreen * kChannelInk[pixel.green] + kBlue * kChannelInk[pixel.blue];
    const Ink opaque = weighted / (kRed + kGreen + kBlue);
    return opaque * pixel.alpha / UINT8_MAX;
}

Ditherer::Ditherer(int width)
    : owed_(width + 2), owedBelow_(width + 2), words_(ceilDiv(width, kBitsInWord)) {}

std::span<const std::uint64_t> Ditherer::cellsOf(std::span<const Ink> row) {
    // The shares of an error. The rest goes to the pixel below and ahead.
    constexpr Ink kShares = 16;
    constexpr Ink kAhead = 7;
    constexpr Ink kBelow = 5;
    constexpr Ink kBelowBehind = 3;

    const int width = static_cast<int>(row.size());
    std::ranges::fill(words_, 0);
    for (int x = direction_ > 0 ? 0 : width - 1; x >= 0 && x < width; x += direction_) {
        const int place = x + 1;
        const bool isPure = row[x] == 0 || row[x] == kFullInk;
        const Ink wanted = isPure ? row[x] : row[x] + owed_[place];
        const bool isLive = wanted > kFullInk / 2;
        words_[x / kBitsInWord] |= std::uint64_t{isLive} << x % kBitsInWord;

        const Ink error = isLive ? wanted - kFullInk : wanted;
        const Ink ahead = error * kAhead / kShares;
        const Ink below = error * kBelow / kShares;
        const Ink belowBehind = error * kBelowBehind / kShares;
        owed_[place + direction_] += ahead;
        owedBelow_[place] += below;
        owedBelow_[place - direction_] += belowBehind;
        owedBelow_[place + direction_] += error - ahead - below - belowBehind;
    }
    std::swap(owed_, owedBelow_);
    std::ranges::fill(owedBelow_, 0);
    direction_ = -direction_;
    return words_;
}

}  // namespace vida
