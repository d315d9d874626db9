#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// Pictures in text: .cells files, David Bell's format, drawings in any one dead and one live symbol, and
// 0/1 matrices.
namespace vida {

void readPlaintext(Lines& lines, DocumentBuilder& builder);

void writePlaintext(Output& output, const Description& description, const CellSource& cells);

/// Whole rows of . and O over `region`, which holds all the cells.
void writeTextRows(Output& output, const Rect& region, const CellSource& cells);

}  // namespace vida
