#pragma once

#include <cstdint>

namespace vida {

/// A board's rows, for one generation of Conway's rule. A StepBuffer would spend longer copying them than
/// stepping them, so this works where they lie.
struct PlainBoard {
    const std::uint64_t* current;
    std::uint64_t* next;
    std::int64_t width, height;
    std::int64_t wordsPerRow;
    bool wraps;  ///< or else its edges are dead
};

/// Writes the rows from `top`, which is even, up to `bottom`.
void stepOnce(const PlainBoard& board, std::int64_t top, std::int64_t bottom);

}  // namespace vida
