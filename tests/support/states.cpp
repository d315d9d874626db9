#include "support/states.h"

#include <random>

namespace vida {

Pattern soupOfStates(const Rect& region, int states, double density, std::uint64_t seed) {
    constexpr std::uint64_t kChances = 1 << 16;
    std::mt19937_64 random(seed);
    Pattern cells;
    std::vector<State> row(static_cast<std::size_t>(region.width()));
    for (Coord y = region.top; y < region.bottom; ++y) {
        for (State& state : row) {
            const bool isOccupied = static_cast<double>(random() % kChances) < density * kChances;
            const std::uint64_t anyState = 1 + random() % (states - 1);
            state = !isOccupied ? 0 : random() % 2 == 0 ? 1 : anyState;
        }
        cells.addRow({region.left, y}, row);
    }
    return cells;
}

}  // namespace vida
