#include "simulation/variety.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace vida {

std::size_t varietyOf(const Pattern& pattern) {
    constexpr int kSide = 16;
    constexpr int kBlockSide = std::tuple_size_v<Block>;
    using Square = std::array<char16_t, kSide>;
    std::vector<std::size_t> hashes;
    for (const auto& [key, block] : pattern.blocks()) {
        for (int top = 0; top < kBlockSide; top += kSide) {
            for (int left = 0; left < kBlockSide; left += kSide) {
                Square square{};
                for (int y = 0; y < kSide; ++y) square[y] = static_cast<char16_t>(block[top + y] >> left);
                if (square == Square{}) continue;
                hashes.push_back(std::hash<std::u16string_view>()({square.data(), square.size()}));
            }
        }
    }
    std::ranges::sort(hashes);
    return hashes.size() - std::ranges::unique(hashes).size();
}

}  // namespace vida
