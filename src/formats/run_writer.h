#pragma once

#include "formats/cell_source.h"

namespace vida {

/// Writes cells as RLE and MCell do: counts and symbols, in lines of at most 70 characters.
class RunWriter {
public:
    enum class Alphabet {
        TwoStates,  ///< b and o
        Rle,        ///< a dot, A to X, and then pA to yO
        MCell,      ///< the same, but with aA to jO
    };

    /// `mark` starts each line.
    RunWriter(Output& output, std::string_view mark, Alphabet alphabet)
        : output_(output), line_(mark), markSize_(mark.size()), alphabet_(alphabet) {}

    /// They must lie below and to the right of `corner`.
    void putCells(const CellSource& cells, Point corner);
    void putRun(Coord count, State state);
    void putMark(char mark, Coord count = 1) { put(count, 0, mark); }
    void endLine();

private:
    /// `prefix` may be 0.
    void put(Coord count, char prefix, char symbol);

    Output& output_;
    std::string line_;
    std::size_t markSize_;
    Alphabet alphabet_;
};

}  // namespace vida
