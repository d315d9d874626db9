#pragma once

#include <span>
#include <string>

#include "rules/neighbourhood.h"

// What the readers of the rule notations share.
namespace vida {

struct NamedTable {
    RuleTable table;
    std::string name;  ///< canonical
    unsigned neighbours = kMoore;
};

/// `livesNext` is asked about each neighbourhood.
template <typename Predicate>
[[nodiscard]] RuleTable tabulate(Predicate livesNext) {
    RuleTable table;
    for (unsigned neighbourhood = 0; neighbourhood < table.size(); ++neighbourhood)
        table[neighbourhood] = livesNext(neighbourhood);
    return table;
}

/// Where a neighbourhood stands in a list that counts through `cells`, the first being the highest bit.
[[nodiscard]] inline std::size_t entryOf(unsigned neighbourhood, std::span<const CellBit> cells) {
    std::size_t entry = 0;
    for (const CellBit cell : cells) entry = entry << 1 | (neighbourhood >> cell & 1);
    return entry;
}

/// With its rows and columns exchanged.
[[nodiscard]] inline unsigned transposedNeighbourhood(unsigned neighbourhood) {
    unsigned result = 0;
    for (int bit = 0; bit < 9; ++bit) result |= (neighbourhood >> bit & 1) << (bit % 3 * 3 + bit / 3);
    return result;
}

/// Whether empty space is born, and then dies again.
[[nodiscard]] inline bool blinks(const RuleTable& table) {
    return table[0] && !table[table.size() - 1];
}

/// A rule as it acts on stored cells. Under B0 empty space is born, so, like Golly, we store the cells that
/// differ from the background. Either way the result keeps empty space empty.
[[nodiscard]] inline RuleTable asStored(const RuleTable& table, bool oddGeneration) {
    if (!table[0]) return table;
    const bool liveBefore = !blinks(table) || oddGeneration;  // the background, before and after the step
    const bool liveAfter = !blinks(table) || !oddGeneration;
    const unsigned flipped = liveBefore ? table.size() - 1 : 0;
    return tabulate([&](unsigned neighbourhood) { return table[neighbourhood ^ flipped] != liveAfter; });
}

}  // namespace vida
