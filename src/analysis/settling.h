#pragma once

#include <span>
#include <vector>

#include "analysis/parts.h"
#include "analysis/repeat.h"
#include "core/limits.h"

namespace vida {

/// A part of a pattern that repeats by itself.
struct Cycle {
    Repeat repeat;
    Part phases;  ///< one period of them, from time 0

    [[nodiscard]] bool movesWith(const Cycle& other) const;
};

/// With longer periods at the widest range, the proof's arithmetic could pass 128 bits.
inline constexpr std::size_t kMostPhasesInProof = 1 << 12;

/// About what a proof takes for each cell of each phase.
inline constexpr std::uint64_t kBytesPerCellInProof = 160;

/// Proves that a pattern on the plane is only parts that repeat and will never meet, from some generations
/// in a row: more than its longest period, and at most kMostPhasesInProof. Nothing if they do not prove it.
[[nodiscard]] std::optional<std::vector<Cycle>> proveSettled(std::span<const Pattern> phases,
                                                             const Rule& rule, const Limits& limits);

/// What the cycles hold at `time`, which may be negative.
[[nodiscard]] Pattern cellsAt(std::span<const Cycle> cycles, std::int64_t time);
[[nodiscard]] std::uint64_t populationAt(std::span<const Cycle> cycles, std::int64_t time);

}  // namespace vida
