#pragma once

#include <bit>
#include <cmath>

#include "gl/objects.h"

namespace vida {

/// The two textures that hold a board, one bit a cell. A pass reads `current` and writes `next`, and
/// then they swap. Each is one long array of texels of 128 cells, folded to a width of a power of two.
struct PingPong {
    static constexpr std::uint64_t kBytesPerTexel = 16;
    static constexpr int kTexelLevel = 7;
    static constexpr int kCellsPerTexel = 1 << kTexelLevel;

    /// A width that folds so many texels, or fewer, to a square or less.
    [[nodiscard]] static int widthFor(std::int64_t texels) {
        return static_cast<int>(
            std::bit_ceil(static_cast<unsigned>(std::ceil(std::sqrt(static_cast<double>(texels))))));
    }

    PingPong(std::int64_t texels, int width)
        : current({width, gl::notPowerOfTwo(static_cast<int>(ceilDiv<std::int64_t>(texels, width)))},
                  gl::kFourWords),
          next(current.size(), gl::kFourWords) {}

    void swap() { std::swap(current, next); }

    [[nodiscard]] int foldShift() const {
        return std::countr_zero(static_cast<unsigned>(current.size().width));
    }
    [[nodiscard]] std::uint64_t bytes() const { return 2 * kBytesPerTexel * current.size().area(); }

    gl::Texture current;
    gl::Texture next;
};

}  // namespace vida
