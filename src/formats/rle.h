#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// Run-length encoding, with Golly's #CXRLE line.
namespace vida {

[[nodiscard]] bool isRleHeader(std::string_view line);

/// Whether the text starts with a bare body such as "bo$2bo$3o!". With `beforeLine`, a body of several
/// rows must also end before that line.
[[nodiscard]] bool isHeaderlessRle(const Lines& lines, std::uint64_t beforeLine = 0);

/// Takes a line from above the header: a # line of any kind, or a title. `text` is a view into `line`.
void readRleComment(const Lines::Line& line, std::string_view text, DocumentBuilder& builder);

/// Makes the builder wait for the end of the text if a rule file may follow the cells.
void expectRuleFiles(const Lines& lines, DocumentBuilder& builder);

void readRle(Lines& lines, DocumentBuilder& builder);

void writeRle(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
