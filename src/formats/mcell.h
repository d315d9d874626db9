#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// The format of Mirek's Cellebration. Lines that start "#VIDA" carry the position and the generation.
namespace vida {

void readMCell(Lines& lines, DocumentBuilder& builder);

void writeMCell(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
