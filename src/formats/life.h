#pragma once

#include "formats/document_builder.h"
#include "formats/write.h"

// Life 1.05 (blocks of rows) and Life 1.06 (a cell a line).
namespace vida {

/// Whether the text is "#P" blocks or "x y" lines with no "#Life" line above them.
[[nodiscard]] bool isHeaderlessLife(const Lines& lines);

void readLife(Lines& lines, DocumentBuilder& builder);

void writeLife106(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
