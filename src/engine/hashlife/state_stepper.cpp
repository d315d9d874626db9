#include "engine/hashlife/state_stepper.h"

#include <cstring>

namespace vida {
namespace {

using Quad = StateStepper::Quad;

constexpr int kQuadsInLeafRow = StateLeaf::kSide / 2;

/// Two cells that lie side by side.
std::uint16_t pairAt(const State* west) {
    std::uint16_t pair = 0;
    std::memcpy(&pair, west, sizeof pair);
    return pair;
}

void setPair(State* west, std::uint16_t pair) {
    std::memcpy(west, &pair, sizeof pair);
}

/// Each is at its CellBit: the south-east is 0, and the north-west 8.
CellBit cellBitAt(int dx, int dy) {
    return static_cast<CellBit>(kSelf - 3 * dy - dx);
}

}  // namespace

StateStepper::StateStepper(Rule rule) : rule_(std::move(rule)) {}

State StateStepper::nextState(const Neighbourhood& cells) const {
    if (const RuleTree* tree = rule_.tree()) return tree->next(cells);
    if (const LayeredRule* layered = rule_.layered()) return layered->next(cells);
    const RangeRule& ranged = *rule_.ranged();
    std::int32_t sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx)
            sum += ranged.weightAt(dx, dy) * ranged.values[cells[cellBitAt(dx, dy)]];
    }
    return ranged.next(cells[kSelf], sum, /*oddGeneration=*/false);
}

[[gnu::noinline]] Quad StateStepper::nextByRule(Column west, Column east) const {
    // In a column, cell (x, y) is byte 2y + x.
    const auto stateAt = [&](int x, int y) {
        return static_cast<State>((x < 2 ? west : east) >> 8 * (2 * y + x % 2));
    };
    Quad quad = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
        const int x = 1 + i % 2;
        const int y = 1 + i / 2;
        const Neighbourhood cells{stateAt(x + 1, y + 1), stateAt(x, y + 1), stateAt(x - 1, y + 1),
                                  stateAt(x + 1, y),     stateAt(x, y),     stateAt(x - 1, y),
                                  stateAt(x + 1, y - 1), stateAt(x, y - 1), stateAt(x - 1, y - 1)};
        quad |= Quad{nextState(cells)} << 8 * i;
    }
    return quad;
}

inline Quad StateStepper::next(Column west, Column east) {
    const std::uint64_t hash = west * 0x9E3779B97F4A7C15 + east * 0xD1B54A32D192ED03;
    Entry& entry = cache_[hash >> (64 - kCacheBits)];
    if (((entry.west ^ west) | (entry.east ^ east)) != 0) [[unlikely]]
        entry = {west, east, nextByRule(west, east)};
    return entry.next;
}

StateLeaf StateStepper::middleAfter(const std::array<const StateLeaf*, 4>& quadrants, int generations) {
    constexpr int kSide = StateLeaf::kSide;
    State cells[2 * kSide][2 * kSide];
    for (int y = 0; y < 2 * kSide; ++y) {
        for (int half = 0; half < 2; ++half)
            std::memcpy(&cells[y][half * kSide], &quadrants[y / kSide * 2 + half]->at(0, y % kSide), kSide);
    }

    // Each generation has a quad less each way, and its corner a cell further in.
    Quad quads[kSide][kSide];
    const int margin = kSide / 2 - generations;
    int side = kQuadsInLeafRow + generations;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto pair = [&](int row) {
                return Quad{pairAt(&cells[margin + 2 * y + row][margin + 2 * x])};
            };
            quads[y][x] = pair(0) | pair(1) << 16;
        }
    }
    for (; side > kQuadsInLeafRow; --side) {
        for (int y = 0; y + 1 < side; ++y) {
            const auto columnAt = [&](int x) { return Column{quads[y + 1][x]} << 32 | quads[y][x]; };
            Column west = columnAt(0);
            for (int x = 0; x + 1 < side; ++x) {
                const Column east = columnAt(x + 1);
                quads[y][x] = next(west, east);
                west = east;
            }
        }
    }

    StateLeaf middle;
    for (int y = 0; y < kQuadsInLeafRow; ++y) {
        for (int x = 0; x < kQuadsInLeafRow; ++x) {
            setPair(&middle.at(2 * x, 2 * y), static_cast<std::uint16_t>(quads[y][x]));
            setPair(&middle.at(2 * x, 2 * y + 1), static_cast<std::uint16_t>(quads[y][x] >> 16));
        }
    }
    return middle;
}

}  // namespace vida
