#pragma once

#include <string_view>

namespace vida {

/// A file that cmake/embed.cmake built into the program.
struct EmbeddedFile {
    std::string_view name;  ///< without its extension
    std::string_view contents;
};

}  // namespace vida
