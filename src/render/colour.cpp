#include "render/colour.h"

#include <algorithm>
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

float contrastOf(Colour first, Colour second) {
    constexpr float kFlare = 0.05F;
    const float ratio = (luminance(toLight(first)) + kFlare) / (luminance(toLight(second)) + kFlare);
    return std::max(ratio, 1 / ratio);
}

bool isLight(Colour ground) {
    constexpr float kMiddleGrey = 0.2F;
    return luminance(toLight(ground)) > kMiddleGrey;
}

}  // namespace vida
