#pragma once

#include "core/pattern.h"

namespace vida {

/// One of the eight turns and flips of a square. It transposes before it flips.
struct Isometry {
    bool transposes = false;
    bool flipsX = false;
    bool flipsY = false;

    [[nodiscard]] Isometry inverse() const { return transposes ? Isometry{true, flipsY, flipsX} : *this; }

    /// About the middle of `about`, which must be a square if this transposes.
    [[nodiscard]] Rect imageOf(const Rect& cells, const Rect& about) const;
    /// About the block's own middle.
    [[nodiscard]] Block imageOf(Block block) const;

    bool operator==(const Isometry&) const = default;
};

}  // namespace vida
