#include "core/soup.h"

#include <cassert>
#include <cmath>
#include <random>

namespace vida {

std::uint64_t freshSeed() {
    return std::random_device()() % 1'000'000'000;
}

Soup::Soup(double density, std::uint64_t seed) : seed_(seed) {
    assert(density >= 0 && density <= 1);
    int exponent = 0;
    std::frexp(density, &exponent);
    places_ = std::min(16 - exponent, 31);
    digits_ = static_cast<std::uint32_t>(std::lround(std::ldexp(density, places_)));
    for (; places_ > 0 && digits_ % 2 == 0; --places_) digits_ /= 2;
}

bool Soup::isLive(Point cell) const {
    std::uint32_t word = 0;
    generate(cell.x >> 5, cell.y, {&word, 1});
    return (word >> (cell.x & 31) & 1) != 0;
}

Pattern Soup::cellsIn(const Rect& region) const {
    Pattern pattern;
    for (Coord y = region.top; y < region.bottom; ++y) {
        for (Coord x = region.left & -64; x < region.right; x += 64) {
            std::array<std::uint32_t, 2> halves{};
            generate(x >> 5, y, halves);
            pattern.addWord(
                {x, y}, std::bit_cast<std::uint64_t>(halves) & bitRange(region.left - x, region.right - x));
        }
    }
    return pattern;
}

}  // namespace vida
