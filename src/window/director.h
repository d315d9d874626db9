#pragma once

#include <memory>
#include <optional>

#include "session/frame.h"
#include "window/board_view.h"
#include "window/pattern_script.h"
#include "window/window_options.h"

namespace vida {

/// Gives the board the camera and the looks that a pattern's script wants, as far as the user leaves them to
/// it.
class Director {
public:
    Director(BoardView& board, const WindowOptions& options);

    /// `scale` is the pixels in one of the script's.
    void direct(const Frame& frame, double scale);
    /// For a step that no frame shows yet. An earlier place than the last is ignored.
    void moveTo(const ScorePlace& place);

    /// The script's labels, shapes and message, in a view of the latest place.
    [[nodiscard]] PlacedAnnotations annotations(const View& view) const;
    /// The message alone.
    [[nodiscard]] std::optional<PlacedLabel> message(Extent size) const;

private:
    void beginScript();
    void aimCamera(bool isFirst);
    void chooseTheme();

    BoardView& board_;

    // What the command line has settled. Its view is for the first pattern alone.
    bool keepsTheme_;
    bool keepsGrid_;
    bool keepsView_;
    std::optional<double> keptZoom_;

    std::shared_ptr<const PatternScript> script_;
    ScorePlace place_;
    Statistics statistics_;
    double scale_ = 1;
    const Theme* theme_ = nullptr;  ///< that was last lent to the board
    Rect fitted_;                   ///< the cells that a fit holds
};

}  // namespace vida
