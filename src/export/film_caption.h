#pragma once

#include "export/storyboard.h"
#include "render/caption.h"

namespace vida {

/// The text with the engine's {generation} and {population} filled in.
[[nodiscard]] std::string captionFor(const std::string& text, Engine& engine);

/// With room for the numbers that the film is likely to reach. The limits' listener hears of any fault in it.
[[nodiscard]] Caption planCaption(const ExportRequest& request, const Storyboard& board, Engine& engine,
                                  const Limits& limits);

}  // namespace vida
