#include "core/checksum.h"

#include <span>

namespace vida {
namespace {

constexpr std::uint64_t kPrime = (1ULL << 61) - 1;
constexpr std::uint64_t kAcross = 0x0D1B54A32D192ED0;    // A
constexpr std::uint64_t kDown = 0x19E3779B97F4A7C1;      // B
constexpr std::uint64_t kPerPlane = 0x0BF58476D1CE4E5B;  // C

std::uint64_t reduce(__uint128_t value) {
    return static_cast<std::uint64_t>(((value & kPrime) + (value >> 61 & kPrime) + (value >> 122))) % kPrime;
}

std::uint64_t times(std::uint64_t first, std::uint64_t second) {
    return reduce(__uint128_t{first} * second);
}

std::uint64_t raised(std::uint64_t base, Coord exponent) {
    std::uint64_t result = 1;
    for (auto rest = static_cast<std::uint64_t>(floorMod(exponent, kPrime - 1)); rest != 0;
         rest >>= 1, base = times(base, base)) {
        if ((rest & 1) != 0) result = times(result, base);
    }
    return result;
}

/// Of the cells from x = 0 in row 0, not yet reduced.
std::uint64_t sumOfWord(std::uint64_t bits) {
    static const auto kByteSums = [] {
        std::array<std::array<std::uint64_t, 256>, 8> sums{};
        for (int byte = 0; byte < 8; ++byte) {
            for (unsigned value = 1; value < 256; ++value) {
                sums[byte][value] = addChecksums(sums[byte][value & (value - 1)],
                                                 raised(kAcross, 8 * byte + std::countr_zero(value)));
            }
        }
        return sums;
    }();
    std::uint64_t sum = 0;
    for (int byte = 0; byte < 8; ++byte) sum += kByteSums[byte][bits >> 8 * byte & 0xFF];
    return sum;
}

std::uint64_t sumOfRows(std::span<const std::uint64_t> rows) {
    std::uint64_t sum = 0;
    for (std::size_t y = rows.size(); y-- > 0;) sum = reduce(__uint128_t{sum} * kDown + sumOfWord(rows[y]));
    return sum;
}

std::uint64_t sumOfSet(const CellSet& cells) {
    std::uint64_t sum = 0;
    for (const auto& [key, block] : cells.blocks()) {
        const std::uint64_t corner = times(raised(kAcross, key.corner().x), raised(kDown, key.corner().y));
        sum = addChecksums(sum, times(sumOfRows(block), corner));
    }
    return sum;
}

std::uint64_t weightOf(State state) {
    if (state == 0) return 0;
    std::uint64_t weight = 1;
    for (unsigned bits = state - 1; bits != 0; bits &= bits - 1)
        weight = addChecksums(weight, raised(kPerPlane, std::countr_zero(bits) + 1));
    return weight;
}

std::uint64_t sumOfBitLeaf(std::uint64_t cells) {
    std::array<std::uint64_t, 8> rows{};
    for (int y = 0; y < 8; ++y) rows[y] = cells >> 8 * y & 0xFF;
    return sumOfRows(rows);
}

std::uint64_t sumOfTree(const Quadtree& tree) {
    const std::vector<Quadtree::Node>& nodes = tree.nodes();
    std::vector<std::array<std::uint64_t, 2>> steps{{kAcross, kDown}};  // raised to 2^level
    while (steps.size() <= Quadtree::kMaxLevel)
        steps.push_back({times(steps.back()[0], steps.back()[0]), times(steps.back()[1], steps.back()[1])});
    std::vector<std::uint64_t> sums(nodes.size());
    for (std::size_t id = 1; id < nodes.size(); ++id) {
        const Quadtree::Node& node = nodes[id];
        const bool holdsStates = node.level == Quadtree::kStateLeafLevel;
        if (node.cells != 0 && !holdsStates) {
            sums[id] = sumOfBitLeaf(node.cells);
            continue;
        }
        const auto& step = steps[node.level - 1];
        const auto part = [&](int i) {
            return holdsStates ? weightOf(node.state(i)) : sums[node.children[i]];
        };
        const auto half = [&](int west) { return addChecksums(part(west), times(part(west + 1), step[0])); };
        sums[id] = addChecksums(half(0), times(half(2), step[1]));
    }
    const auto [across, down] = steps[nodes.back().level - 1];
    const std::uint64_t centre =
        times(raised(kAcross, Quadtree::kCentre.x), raised(kDown, Quadtree::kCentre.y));
    return times(times(sums.back(), centre), raised(times(across, down), -1));
}

}  // namespace

std::uint64_t addChecksums(std::uint64_t first, std::uint64_t second) {
    return (first + second) % kPrime;
}

std::uint64_t checksumOf(const Cells& cells) {
    if (const auto* tree = std::get_if<Quadtree>(&cells)) return sumOfTree(*tree);
    const auto& pattern = std::get<Pattern>(cells);
    std::uint64_t sum = sumOfSet(pattern.occupied());
    std::uint64_t weight = 1;
    for (const CellSet& plane : pattern.planes()) {
        weight = times(weight, kPerPlane);
        sum = addChecksums(sum, times(weight, sumOfSet(plane)));
    }
    return sum;
}

}  // namespace vida
