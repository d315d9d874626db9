#include "render/picture.h"

#include <cstring>

namespace vida {

std::span<const Colour> Picture::row(int y) const {
    return std::span(pixels).subspan(Extent{size.width, y}.area(), size.width);
}

std::span<const std::uint8_t> Picture::rgba() const {
    return {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size() * sizeof(Colour)};
}

std::span<std::uint8_t> Picture::rgba() {
    return {reinterpret_cast<std::uint8_t*>(pixels.data()), pixels.size() * sizeof(Colour)};
}

std::vector<std::uint8_t> Picture::toRgb() const {
    std::vector<std::uint8_t> rgb(3 * pixels.size() + 1);  // whole words are quicker to copy
    std::uint8_t* to = rgb.data();
    for (const Colour& colour : pixels) {
        std::memcpy(to, &colour, sizeof colour);
        to += 3;
    }
    rgb.pop_back();
    return rgb;
}

}  // namespace vida
