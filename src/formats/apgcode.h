#pragma once

#include <span>

#include "formats/document_builder.h"

// Catagolue's names for objects, such as xq4_153: a kind and a number, then strips of five rows.
namespace vida {

/// Whether the text has an apgcode's prefix, including those that hold no cells.
[[nodiscard]] bool isApgcode(std::string_view text);

void readApgcode(Lines& lines, DocumentBuilder& builder);

/// What follows the underscore for the cells as they lie, wherever that is. They may be in any order.
[[nodiscard]] std::string apgcodeBody(std::span<const Point> cells);

}  // namespace vida
