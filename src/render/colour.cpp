#include "render/colour.h"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

namespace vida {
namespace {

constexpr float kFullChannel = 255;

}  // namespace

Light toLight(Colour colour) {
    return glm::convertSRGBToLinear(glm::vec3(colour.red, colour.green, colour.blue) / kFullChannel);
}

Colour toColour(Light light) {
    const glm::vec<3, std::uint8_t> bytes(glm::round(kFullChannel * glm::convertLinearToSRGB(light)));
    return {bytes.x, bytes.y, bytes.z};
}

float luminance(Light light) {
    constexpr Light kRec709Weights{0.2126F, 0.7152F, 0.0722F};
    return glm::dot(light, kRec709Weights);
}

}  // namespace vida
