#pragma once

#include <span>
#include <string_view>

namespace vida {

struct NamedObject {
    std::string_view apgcode;
    std::string_view name;
};

/// The commonest objects of Conway's Life, and those in vida's library.
[[nodiscard]] std::span<const NamedObject> lifeNames();

}  // namespace vida
