#include "export/colour_table.h"

#include <algorithm>
#include <limits>
#include <span>

namespace vida {
namespace {

/// Roughly as the eye judges it, which is keenest for green.
int squaredDistance(Colour first, Colour second) {
    constexpr int kRedWeight = 3;
    constexpr int kGreenWeight = 4;
    constexpr int kBlueWeight = 2;
    const int red = first.red - second.red;
    const int green = first.green - second.green;
    const int blue = first.blue - second.blue;
    return kRedWeight * red * red + kGreenWeight * green * green + kBlueWeight * blue * blue;
}

/// Thin letters have few pixels of their full ink, which would otherwise lose to a pale cell.
bool isInkOfCaptions(Colour colour) {
    return colour == Colour{0, 0, 0} || colour == Colour{255, 255, 255};
}

}  // namespace

bool ColourTable::isEssential(Colour colour) const {
    return isInkOfCaptions(colour) || std::ranges::find(exact_, colour) != exact_.end();
}

std::uint32_t ColourTable::addBlock() {
    const auto start = static_cast<std::uint32_t>(numbers_.size());
    numbers_.resize(start + kBlockVolume, kNone);
    return start;
}

std::uint32_t ColourTable::addColour(Colour colour) {
    colours_.push_back(colour);
    weights_.push_back(isEssential(colour) ? kEssential : 0);
    return static_cast<std::uint32_t>(count() - 1);
}

std::uint32_t ColourTable::standInFor(Colour colour) const {
    constexpr std::size_t kManyColours = 4096;
    if (count() < kManyColours || isEssential(colour)) return kNone;
    const std::uint32_t start = blockStarts_[placeOf(colour, kBlockSide, kBlocksAcross)];
    return std::ranges::min(std::span(numbers_).subspan(start, kBlockVolume));
}

// Each choice is the colour that the choices so far serve worst, by its weight times its squared error.
std::vector<Colour> ColourTable::choose(std::size_t most) {
    std::vector<Colour> chosen;
    std::vector<int> errors(count(), std::numeric_limits<int>::max());
    nearest_.assign(count(), 0);
    std::size_t worst = std::ranges::max_element(weights_) - weights_.begin();
    while (chosen.size() < std::min(most, count())) {
        const Colour choice = colours_[worst];
        float worstCost = -1;
        for (std::size_t number = 0; number < count(); ++number) {
            const int error = squaredDistance(colours_[number], choice);
            if (error < errors[number]) {
                errors[number] = error;
                nearest_[number] = static_cast<std::uint8_t>(chosen.size());
            }
            const float cost = weights_[number] * static_cast<float>(errors[number]);
            if (cost > worstCost) {
                worstCost = cost;
                worst = number;
            }
        }
        chosen.push_back(choice);
    }
    return chosen;
}

}  // namespace vida
