#pragma once

#include <string_view>

#include "formats/document_builder.h"
#include "formats/image/pixels.h"

namespace vida {

/// Also for one that a transfer as text has damaged.
[[nodiscard]] bool isPng(std::string_view start);

/// Checks the size, every checksum and the amount of pixel data before it decodes. Throws InputError.
[[nodiscard]] DecodedImage decodePng(std::string_view file, DocumentBuilder& builder);

}  // namespace vida
