#pragma once

#include <string_view>

#include "formats/document_builder.h"
#include "formats/input.h"

// PNG and JPEG pictures. A pixel is a cell, dark is live, and greys are dithered.
namespace vida {

[[nodiscard]] bool isImage(std::string_view start);

void readImage(Input& input, DocumentBuilder& builder);

}  // namespace vida
