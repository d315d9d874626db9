#include "simulation/variety.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace vida {
namespace {

constexpr int kSquareSide = 16;

/// 0 for an empty square, and in a block that is null.
std::size_t hashOfSquare(const Block* block, int left, int top) {
    using Square = std::array<char16_t, kSquareSide>;
    Square square{};
    for (int y = 0; y < kSquareSide && block != nullptr; ++y)
        square[y] = static_cast<char16_t>((*block)[top + y] >> left);
    return square == Square{} ? 0 : std::hash<std::u16string_view>()({square.data(), square.size()});
}

}  // namespace

std::size_t varietyOf(const Pattern& pattern) {
    constexpr std::size_t kLargeOddNumber = 0x9E3779B97F4A7C15;
    std::vector<std::size_t> hashes;
    for (const auto& [key, block] : pattern.blocks()) {
        std::vector<const Block*> layers{&block};
        for (const CellSet& plane : pattern.planes()) layers.push_back(plane.find(key));
        for (int top = 0; top < kBlockSide; top += kSquareSide) {
            for (int left = 0; left < kBlockSide; left += kSquareSide) {
                std::size_t hash = 0;
                for (const Block* layer : layers)
                    hash = kLargeOddNumber * hash + hashOfSquare(layer, left, top);
                if (hash != 0) hashes.push_back(hash);
            }
        }
    }
    std::ranges::sort(hashes);
    return hashes.size() - std::ranges::unique(hashes).size();
}

}  // namespace vida
