#pragma once

#include <memory>
#include <string_view>

#include "core/pattern.h"
#include "core/symmetry.h"

namespace vida {

/// How a paste combines with the cells within its bounds.
enum class PasteMode { Or, Copy, Xor, And };

[[nodiscard]] std::string_view nameOf(PasteMode mode);

/// What a frame shows of an Editor.
struct EditorView {
    Rect selection;

    std::shared_ptr<const Pattern> paste;  ///< measured from `pastePlace`, as its bounds are
    Rect pasteBounds;
    Point pastePlace;
    bool isPasteNudged = false;  ///< since it was last aimed
    PasteMode pasteMode = PasteMode::Or;

    std::shared_ptr<const Pattern> carried;  ///< the selection's cells, while they are being dragged
    Point carriedBy;

    State drawingState = 1;
    Symmetry symmetry;   ///< of drawing
    Rect symmetryFrame;  ///< the selection, or else the board

    /// While drawing is symmetric, the selection only marks its middle.
    [[nodiscard]] bool dragMovesSelection(Point from) const {
        return selection.contains(from) && symmetry.isNone();
    }
    /// The cells of `board` that drawing `cells` sets, whatever the state.
    [[nodiscard]] Pattern withImages(const Pattern& cells, const Rect& board) const {
        return symmetry.isNone() ? cells : symmetry.images(cells, symmetryFrame).clipped(board);
    }

    bool operator==(const EditorView&) const = default;
};

}  // namespace vida
