#pragma once

#include <string_view>

#include "formats/document_builder.h"
#include "formats/image/pixels.h"

namespace vida {

[[nodiscard]] bool isJpeg(std::string_view start);

/// Checks the size and the structure before it decodes, and that no pixel was made up. Throws InputError.
/// The format has no checksum, so changed bytes among the pixels may pass.
[[nodiscard]] DecodedImage decodeJpeg(std::string_view file, const DocumentBuilder& builder);

}  // namespace vida
