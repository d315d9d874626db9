#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// Golly's macrocell format: a quadtree, a node a line.
namespace vida {

void readMacrocell(Lines& lines, DocumentBuilder& builder);

void writeMacrocell(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
