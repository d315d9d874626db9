#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/cpu/cpu_rule.h"

// The CPU's kernel for bounded boards.
namespace vida {

/// Pieces of a board, laid side by side to be stepped together. A swath is eight vectors wide, and of any
/// even height. Each generation spoils one more ring of cells around a piece, so pieces come with margins.
struct Swath {
    static constexpr int kVectors = 8;
    /// Results are handed over this many rows at a time.
    static constexpr int kBandRows = 32;
    static constexpr int kDeepestPass = 32;

    /// Cells of the swath. Rows are counted from the top of the margin.
    struct Area {
        int left, top, right, bottom;
    };

    /// Where some cells come from. A copy may read a vector past its right side, and spoil as much there.
    struct Source {
        Area area;
        const std::uint8_t* bytes;
        int firstBit;  ///< of the first byte
    };

    int rows = 0;   ///< without the margins
    int depth = 0;  ///< generations, and the rows of each margin
    bool oddGeneration = false;
    std::ptrdiff_t sourceStride = 0;  ///< of the targets too
    std::vector<Source> sources;      ///< from left to right in each row
    std::vector<Area> walls;          ///< cells that stay dead
    std::vector<Source> targets;      ///< where the receiver will put the results, for prefetching

    /// In cells, on this machine.
    [[nodiscard]] static int width();
    /// What the rule must be made for. Its stride is also that of the results.
    [[nodiscard]] static ColumnLayout columnLayout();
};

/// Takes stepped rows, which it may change. Cell x is bit x % 8 of byte x / 8. `top` leaves out the margin.
using BandReceiver = std::function<void(int top, int rows, std::uint8_t* cells)>;

void stepSwath(const Swath& swath, const CpuRule& rule, const BandReceiver& receive);

}  // namespace vida
