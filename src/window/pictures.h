#pragma once

#include "export/export_frames.h"
#include "session/session_state.h"
#include "window/board_view.h"
#include "window/director.h"

namespace vida {

/// The pictures that leave the window: snapshots and exports. Its work is done in a session's commands, and
/// only the drawing on the window's thread.
class Pictures {
public:
    /// How to make an export outside the window.
    struct Recipe {
        std::string command;
        std::string savedCells;  ///< the file that was written for it, if no other has those cells
    };

    Pictures(BoardView& board, Director& director, gl::Context& context)
        : board_(board), director_(director), context_(context) {}

    /// A script has moved it on to the present step.
    [[nodiscard]] View presentView(const SessionState& session);
    /// What the window would show of the present cells, without the panels.
    [[nodiscard]] Picture take(SessionState& session, const View& view);
    void saveSnapshot(SessionState& session, const View& view);

    // The first frame of these is the present, with the ages and trails of the run that led to it.
    void exportFrames(SessionState& session, ExportRequest request);
    [[nodiscard]] static Recipe recipeFor(SessionState& session, ExportRequest request);

private:
    BoardView& board_;
    Director& director_;
    gl::Context& context_;
};

}  // namespace vida
