#pragma once

#include <span>
#include <vector>

#include "render/colour.h"

namespace vida {

/// Chooses a few colours to stand for many. They are always some of the many, so no new hue appears.
class ColourTable {
public:
    /// A weight that no count of pixels comes near.
    static constexpr float kEssential = 1e18F;

    /// Those colours are essential wherever they occur. They must outlive it.
    explicit ColourTable(std::span<const Colour> exact = {}) : exact_(exact) {}

    /// An error in a colour counts in proportion to the sum of its weights, each of which is at least 1.
    /// A colour that only ever weighs 1 may be merged with a close one.
    void weigh(Colour colour, float weight) {
        std::uint32_t& number = numberOf(colour);
        if (number == kNone && weight == 1) number = standInFor(colour);
        if (number == kNone || (weight > 1 && colours_[number] != colour)) number = addColour(colour);
        weights_[number] += weight;
    }

    /// How many different colours have been weighed. Past a few thousand, close ones count as one.
    [[nodiscard]] std::size_t count() const { return colours_.size(); }

    /// All the colours if they number at most `most`, which is 1 to 256.
    [[nodiscard]] std::vector<Colour> choose(std::size_t most);

    /// Of the chosen colour that is nearest to one that was weighed.
    [[nodiscard]] std::uint8_t indexOf(Colour colour) { return nearest_[numberOf(colour)]; }

private:
    /// The colour cube is cut into blocks of this side, and only those in use take memory.
    static constexpr std::size_t kBlockSide = 4;
    static constexpr std::size_t kBlockVolume = kBlockSide * kBlockSide * kBlockSide;
    static constexpr std::size_t kBlocksAcross = 256 / kBlockSide;
    static constexpr std::uint32_t kNone = ~0U;

    /// Where a colour lies in a cube of `side` steps a side, each step being `unit` levels.
    [[nodiscard]] static std::size_t placeOf(Colour colour, std::size_t unit, std::size_t side) {
        const auto step = [&](std::size_t level) { return level / unit % side; };
        return (step(colour.red) * side + step(colour.green)) * side + step(colour.blue);
    }

    /// kNone until the colour is weighed.
    [[nodiscard]] std::uint32_t& numberOf(Colour colour) {
        std::uint32_t& start = blockStarts_[placeOf(colour, kBlockSide, kBlocksAcross)];
        if (start == kNone) start = addBlock();
        return numbers_[start + placeOf(colour, 1, kBlockSide)];
    }
    [[nodiscard]] bool isEssential(Colour colour) const;
    [[nodiscard]] std::uint32_t addBlock();
    [[nodiscard]] std::uint32_t addColour(Colour colour);
    /// The number of a colour in the same block, once there are too many to choose among quickly; else kNone.
    [[nodiscard]] std::uint32_t standInFor(Colour colour) const;

    std::span<const Colour> exact_;
    std::vector<std::uint32_t> blockStarts_ =
        std::vector(kBlocksAcross * kBlocksAcross * kBlocksAcross, kNone);
    std::vector<std::uint32_t> numbers_;

    // These three go by number.
    std::vector<Colour> colours_;
    std::vector<float> weights_;
    std::vector<std::uint8_t> nearest_;
};

}  // namespace vida
