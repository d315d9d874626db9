#pragma once

#include "cli/arguments.h"
#include "export/film_text.h"

namespace vida {

[[nodiscard]] std::span<const Option> letteringOptions();
[[nodiscard]] Lettering readLettering(const Arguments& arguments);

}  // namespace vida
