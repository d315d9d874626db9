#pragma once

#include <array>
#include <cstdint>

#include "engine/cpu/column.h"

namespace vida {

/// 16×16 cells, the smallest square of a HashLife tree. Cell (x, y) is bit x of row(y).
struct alignas(32) Leaf {
    static constexpr int kLevel = 4;
    static constexpr int kSide = 1 << kLevel;

    /// Every fourth row in turn, so that in the kernel a row's neighbours are whole vectors away.
    std::array<std::uint16_t, kSide> rows{};

    [[nodiscard]] std::uint16_t& row(int y) { return rows[y % 4 * 4 + y / 4]; }
    [[nodiscard]] std::uint16_t row(int y) const { return rows[y % 4 * 4 + y / 4]; }
};

/// What a leaf kernel's rule must be made for.
inline constexpr ColumnLayout kLeafColumns{.vectorBytes = 32, .stride = 32};

/// Gives the middle of a square of four leaves after up to 8 generations. A null rule is Conway's.
using LeafKernel = Leaf (*)(const std::array<const Leaf*, 4>& quadrants, int generations,
                            const ColumnKernel* rule);

/// The kernel for this machine's vector instructions.
[[nodiscard]] LeafKernel leafKernel();

}  // namespace vida
