#pragma once

#include <span>

#include "core/embedded_file.h"

namespace vida {

[[nodiscard]] std::span<const EmbeddedFile> fontFiles();

/// The typeface of captions and of the window, as a font file.
[[nodiscard]] inline std::string_view typeface() {
    return fontFiles()[0].contents;
}

}  // namespace vida
