#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// Life 1.05 (blocks of rows), Life 1.06 (a cell a line), and Xlife's format, which has both and no header.
namespace vida {

/// "x y", or the same with a comma or a semicolon.
[[nodiscard]] std::optional<Point> parsePair(std::string_view text);

/// Takes such a pair as the place of a file's cells. Throws InputError if it is none.
void readPosition(std::string_view text, DocumentBuilder& builder);

[[nodiscard]] bool isLifeHeader(std::string_view line);

/// Whether the text is "#P" blocks or "x y" lines with no "#Life" line above them.
[[nodiscard]] bool isHeaderlessLife(const Lines& lines);

void readLife(Lines& lines, DocumentBuilder& builder);

void writeLife106(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
