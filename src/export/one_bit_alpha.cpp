#include "export/one_bit_alpha.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "export/quantiser.h"

namespace vida {
namespace {

constexpr int kSolidAlpha = 208;  // a few holes would look like dirt

/// Less than half, so that a line that straddles two pixels keeps at least one.
constexpr int kLeastAlphaOfEdge = 100;

/// The order in which dots appear.
constexpr std::array<std::array<int, 4>, 4> kBayerMatrix{
    {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};

int leastAlphaOfDot(int x, int y) {
    constexpr int kSide = kBayerMatrix.size();
    constexpr int kStep = kSolidAlpha / (kSide * kSide);
    return kStep * (kBayerMatrix[y % kSide][x % kSide] + 1);
}

/// Whether its alpha goes on along one axis, and not along the other.
bool isOnEdge(const Picture& picture, int x, int y) {
    const std::uint8_t alpha = picture.row(y)[x].alpha;
    const auto matches = [&](int otherX, int otherY) {
        const bool isInside =
            otherX >= 0 && otherX < picture.size.width && otherY >= 0 && otherY < picture.size.height;
        return isInside && picture.row(otherY)[otherX].alpha == alpha;
    };
    const bool goesAcross = matches(x - 1, y) || matches(x + 1, y);
    const bool goesDown = matches(x, y - 1) || matches(x, y + 1);
    return goesAcross != goesDown;
}

bool isShown(const Picture& picture, int x, int y, int alpha) {
    if (alpha == 0 || alpha >= kSolidAlpha) return alpha != 0;
    return alpha >= (isOnEdge(picture, x, y) ? kLeastAlphaOfEdge : leastAlphaOfDot(x, y));
}

}  // namespace

void makeAlphaOneBit(Picture& picture) {
    std::vector<bool> shown(picture.pixels.size());
    std::size_t at = 0;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x, ++at)
            shown[at] = isShown(picture, x, y, picture.pixels[at].alpha);
    }
    for (at = 0; at < shown.size(); ++at) {
        Colour& pixel = picture.pixels[at];
        pixel = shown[at] ? Colour{pixel.red, pixel.green, pixel.blue} : kClear;
    }
}

}  // namespace vida
