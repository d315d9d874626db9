#pragma once

#include <string_view>

#include "render/picture.h"
#include "render/theme.h"

namespace vida {

/// Writes a line of text in the bottom-left corner.
void addCaption(Picture& picture, std::string_view text, const Theme& theme);

}  // namespace vida
