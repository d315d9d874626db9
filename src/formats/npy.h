#pragma once

#include "formats/cell_source.h"
#include "formats/document_builder.h"

// NumPy's arrays. An element is a cell's state, and array[row, column] is the cell (column, row).
namespace vida {

[[nodiscard]] bool isNpy(std::string_view start);

void readNpy(Input& input, DocumentBuilder& builder);

/// The drawnRegion(), as numpy.save() writes an array of uint8.
void writeNpy(Output& output, const Description& description, const CellSource& cells);

}  // namespace vida
