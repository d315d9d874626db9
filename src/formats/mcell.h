#pragma once

#include "formats/document_builder.h"

namespace vida {

/// Reads the format of Mirek's Cellebration.
void readMCell(Lines& lines, DocumentBuilder& builder);

}  // namespace vida
