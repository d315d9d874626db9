#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/embedded_file.h"
#include "formats/read.h"

namespace vida {

/// The files of patterns/, named without their extension and sorted.
[[nodiscard]] std::span<const EmbeddedFile> builtInPatterns();

/// The same, read.
[[nodiscard]] std::vector<std::pair<std::string_view, Document>> readBuiltInPatterns();

/// Opens what the command line calls PATTERN: "-" for standard input, or else a file, a built-in name or
/// an apgcode. Throws InputError if it is none of them.
[[nodiscard]] Input openPattern(const std::string& argument);

}  // namespace vida
