#pragma once

#include "export/frame_writer.h"
#include "options/arguments.h"

namespace vida {

[[nodiscard]] std::span<const Option> encodingOptions();

/// Throws InputError for an option that the destination has no use for.
[[nodiscard]] Encoding readEncoding(const Arguments& arguments, const Destination& destination);

}  // namespace vida
