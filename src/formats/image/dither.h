#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/image/pixels.h"

namespace vida {

/// The share of white's light that a pixel holds back, from 0 to kFullInk. It is in linear light, so cells
/// in that share, drawn black on white and averaged, give the pixel's grey again.
using Ink = std::int32_t;
inline constexpr Ink kFullInk = 1 << 16;

/// Only opaque black has kFullInk. White has none, and nor has any transparent colour.
[[nodiscard]] Ink inkOf(Pixel pixel);

/// Floyd and Steinberg's error diffusion, along the rows in alternate directions. It works in whole numbers,
/// so every machine gives the same cells. A pixel with no ink is always dead, and one with full ink live.
class Ditherer {
public:
    explicit Ditherer(int width);

    /// Of the next row. Cell x is bit x % 64 of word x / 64. Valid until the next call.
    [[nodiscard]] std::span<const std::uint64_t> cellsOf(std::span<const Ink> row);

private:
    // What is owed to the pixels of this row and of the next. Pixel x is at x + 1, between two spare places.
    std::vector<Ink> owed_;
    std::vector<Ink> owedBelow_;
    std::vector<std::uint64_t> words_;
    int direction_ = 1;
};

}  // namespace vida
