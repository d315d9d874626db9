#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// Netpbm bitmaps, P4 (packed) and P1 (digits). A black pixel is a live cell. Comments that start
// "# vida" carry the rule, the position and the generation.
namespace vida {

[[nodiscard]] bool isPbm(std::string_view start);

void readPbm(Input& input, DocumentBuilder& builder);

/// Reads up to the pixels, and gives the cells that they stand for.
[[nodiscard]] Rect readPbmHeader(Input& input, DocumentBuilder& builder);

/// The cells of `region`, from all its P4 pixels.
[[nodiscard]] Pattern pbmCells(std::string_view pixels, const Rect& region);

/// Everything ahead of the pixels of a P4 picture of `region`.
[[nodiscard]] std::string pbmHeader(const Description& description, const Rect& region);

/// The P4 pixels of `region`, which must hold all of `pattern`.
[[nodiscard]] std::string pbmRows(const Pattern& pattern, const Rect& region);

/// A bounded board is written whole.
void writePbm(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
