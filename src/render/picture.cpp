#include "render/picture.h"

#include <cstring>

namespace vida {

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
