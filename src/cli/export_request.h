#pragma once

#include "cli/arguments.h"
#include "export/request.h"

namespace vida {

[[nodiscard]] std::span<const Option> timeOptions();
[[nodiscard]] std::span<const Option> cameraOptions();

[[nodiscard]] ExportRequest readRequest(const Arguments& arguments);

/// Throws InputError for what can be judged only once a script has had its say.
void checkRequest(const ExportRequest& request);

}  // namespace vida
