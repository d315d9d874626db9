#pragma once

#include <optional>
#include <string>

#include "core/big_int.h"

namespace vida {

/// How fast a run goes.
struct Speed {
    BigInt step = 1;
    std::optional<int> perSecond;  ///< steps; left out, one for every frame

    [[nodiscard]] Speed faster() const;
    [[nodiscard]] Speed slower() const;
    [[nodiscard]] std::string name() const;
};

}  // namespace vida
