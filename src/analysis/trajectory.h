#pragma once

#include <cstdint>
#include <vector>

#include "analysis/repeat.h"

namespace vida {

/// Where an object is, whether it stays or travels. Times are generations from that of its census or,
/// in a verdict, from its generationOfObjects().
struct Trajectory {
    Rect box;  ///< at `time`; as it glides at the object's speed, it holds every phase
    Repeat repeat;
    std::int64_t time = 0;

    /// As if the grid were the plane, but for whole laps of it. It is empty beyond the 64-bit range.
    [[nodiscard]] Rect boxAt(const BigInt& when, const Topology& topology) const;
};

/// How far something with that speed has come after so many generations, rounded down.
[[nodiscard]] Point distanceAfter(const Repeat& repeat, std::int64_t generations);

/// Replaces `parts` with those of the box on the board. It is cut at the edges, and carried across those that
/// are joined. It must be no more than a few boards large.
void foldOntoBoard(const Rect& box, const Topology& topology, std::vector<Rect>& parts);

}  // namespace vida
