#pragma once

#include "export/request.h"
#include "options/arguments.h"

namespace vida {

[[nodiscard]] std::span<const Option> timeOptions();
[[nodiscard]] std::span<const Option> cameraOptions();

[[nodiscard]] ExportRequest readRequest(const Arguments& arguments, const Limits& limits);

/// Throws InputError for what can be judged only once a script has had its say.
void checkRequest(const ExportRequest& request);

/// Gives it the colours of the rule, and checks it before any stepping, also against the memory.
void fitRequestTo(const Simulation& simulation, ExportRequest& request);

}  // namespace vida
