#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/embedded_file.h"
#include "core/limits.h"
#include "core/pattern.h"

namespace vida {

/// The bold weight of the built-in typeface.
[[nodiscard]] std::span<const EmbeddedFile> titleFontFiles();

/// Words as cells. Each line is centred, and a letter has the same cells wherever it stands.
struct Title {
    Pattern cells;
    Rect box;                          ///< the cells are in the middle of it
    std::vector<std::string> missing;  ///< as CaptionText names them; the cells leave them out

    /// As large as `box` allows. With no box it has a usual size, and a box with a margin about the origin.
    /// Throws InputError if there is nothing to draw, or it is too small to read or too large for the memory.
    [[nodiscard]] static Title draw(std::string_view text, const std::optional<Rect>& box,
                                    const Limits& limits);
};

}  // namespace vida
