#pragma once

#include "cli/arguments.h"
#include "export/frame_writer.h"

namespace vida {

[[nodiscard]] std::span<const Option> encodingOptions();

/// Throws InputError for an option that the destination has no use for.
[[nodiscard]] Encoding readEncoding(const Arguments& arguments, const Destination& destination);

}  // namespace vida
