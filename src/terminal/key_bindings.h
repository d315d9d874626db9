#pragma once

#include <span>
#include <string_view>

#include "terminal/text_panels.h"

namespace vida {

class Viewer;

/// Does what the key does in the window. Its name is KeyDecoder's. It throws as WatchedRun does.
void pressKey(Viewer& viewer, std::string_view key);

/// For the help.
[[nodiscard]] std::span<const KeyNote> keyList();

}  // namespace vida
