#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry.h"
#include "engine/cpu/cpu_rule.h"

// The CPU's stepping kernel, which bounded boards and the plane's tiles share.
namespace vida {

/// Eight separate rectangles of cells, called layers, that are stepped together in cache.
///
/// Callers copy rows of cells in, with cell x in bit x % 8 of byte x / 8. step() then trades the bit
/// number for the layer number, so that array i holds the cells with x % 8 == i, a layer in each bit.
/// Now a cell's left and right neighbours are at the same place in the arrays before and after, or one
/// byte along, and the rule needs no shifts at all.
///
/// Each generation spoils one more ring of cells around a layer, so callers include a margin.
class StepBuffer {
public:
    static constexpr int kLayers = 8;
    static constexpr int kMostRowBytes = 64;

    /// Cells of a layer that are killed after each generation.
    struct Wall {
        int layer;
        int left, top, right, bottom;
    };

    /// The least row length that fills this machine's vectors: 32 or 64.
    [[nodiscard]] static int leastRowBytes();

    /// Sets the size of the layers. `rows` is even, and `rowBytes` a multiple of leastRowBytes().
    void reshape(int rowBytes, int rows);

    /// There is room for a few bytes before the first row and after the last.
    [[nodiscard]] std::uint8_t* row(int layer, int y) const {
        return front_ + layer * layerBytes_ + y * rowBytes_;
    }

    void step(const CpuRule& rule, int generations, bool oddGeneration, std::span<const Wall> walls = {});

private:
    std::vector<std::uint8_t> storage_;
    std::uint8_t* front_ = nullptr;
    std::uint8_t* back_ = nullptr;
    std::ptrdiff_t rowBytes_ = 0;
    std::ptrdiff_t layerBytes_ = 0;
    int rows_ = 0;
};

}  // namespace vida
