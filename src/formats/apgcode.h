#pragma once

#include "formats/document_builder.h"

// Catagolue's names for objects, such as xq4_153: a kind and a number, then strips of five rows.
namespace vida {

/// Whether the text has an apgcode's prefix, including those that hold no cells.
[[nodiscard]] bool isApgcode(std::string_view text);

void readApgcode(Lines& lines, DocumentBuilder& builder);

/// What follows the underscore for `pattern` as it lies, wherever that is.
[[nodiscard]] std::string apgcodeBody(const Pattern& pattern);

}  // namespace vida
