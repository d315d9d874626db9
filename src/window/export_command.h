#pragma once

#include <span>
#include <string>

#include "export/request.h"

namespace vida {

/// One line for a POSIX shell that has `vida export` carry out a request which a Shot made. `source` are the
/// words that load the cells. Keyframes come through a pipe.
[[nodiscard]] std::string commandFor(const ExportRequest& request, std::span<const std::string> source);

}  // namespace vida
