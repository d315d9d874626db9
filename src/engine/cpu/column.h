#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace vida {

/// The shape of a column of vectors: one vector in each row of some cells.
struct ColumnLayout {
    int vectorBytes = 0;
    std::ptrdiff_t stride = 0;  ///< bytes from a row to the next
};

/// The first row of four columns. Each bit of `cells` has its neighbours in the same bit of `west` and
/// `east`. The row above the first and the row below the last are read too.
struct Column {
    const std::uint8_t* west;
    const std::uint8_t* cells;
    const std::uint8_t* east;
    std::uint8_t* next;
};

/// Writes the next generation of one or more rows of a column, by a rule and a layout that it was made for.
using ColumnKernel = std::function<void(const Column& column, int rows)>;

}  // namespace vida
