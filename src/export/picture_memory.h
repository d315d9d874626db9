#pragma once

#include "export/storyboard.h"
#include "export/tiled_renderer.h"

namespace vida {

/// The memory that an export's pictures take.
class PictureMemory {
public:
    using Span = TiledRenderer::Span;

    /// The least for pictures of that size.
    PictureMemory(const Simulation& simulation, Extent size, const Limits& limits);
    PictureMemory(const Simulation& simulation, const Storyboard& board, const Limits& limits);

    [[nodiscard]] bool fits(Span span) const { return ofBudget(span) <= left_; }

    /// What they take of the budget. Throws InputError if they do not fit beside the cells.
    [[nodiscard]] std::uint64_t bytes(Span span) const;

private:
    [[nodiscard]] double needed(Extent size, Span span) const;
    [[nodiscard]] double ofBudget(Span span) const;

    Extent size_;
    double binsPerPixel_;
    bool hasTints_;
    double left_;
};

}  // namespace vida
