#pragma once

#include "export/film_text.h"
#include "options/arguments.h"

namespace vida {

[[nodiscard]] std::span<const Option> letteringOptions();
[[nodiscard]] Lettering readLettering(const Arguments& arguments);

}  // namespace vida
