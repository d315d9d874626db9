#pragma once

#include "export/bookmark.h"
#include "export/storyboard.h"
#include "export/tiled_renderer.h"

namespace vida {

/// A message, if there is no room now for the copy of the cells that Storyboard::goesBack() calls for.
[[nodiscard]] std::optional<std::string> obstacleToGoingBack(Simulation& simulation, const Storyboard& board,
                                                             std::uint64_t reserved, const Limits& limits);

/// Steps a simulation through a storyboard, and draws some of its frames as they are in the whole.
class FrameMaker {
public:
    /// The simulation is where planStoryboard() left it. `reserved` is what its budget has set aside for
    /// pictures.
    FrameMaker(Simulation& simulation, const Storyboard& board, TiledRenderer& renderer, FilmText& text,
               std::uint64_t reserved, Limits limits);

    /// A picture, with no text yet.
    struct Made {
        Picture picture;
        std::int64_t frame = 0;
        Figures figures;
    };

    /// Hands over each frame, in the order of time. The text gets to pass those before them. Call it once.
    void make(FrameRange frames, const std::function<void(Made)>& take);

private:
    /// What the renderer last saw.
    struct Seen {
        BigInt generation;
        View view;

        bool operator==(const Seen&) const = default;
    };

    [[nodiscard]] Seen toSee(std::int64_t frame) const {
        return {board_.generationOf(frame), board_.viewOf(frame)};
    }
    void goTo(const BigInt& generation);
    void see(std::int64_t frame);
    void prepareToSee(std::int64_t frame);
    [[nodiscard]] Mix seeLater(std::int64_t frame, bool isLast);
    void keepCells();

    Simulation& simulation_;
    const Storyboard& board_;
    TiledRenderer& renderer_;
    FilmText& text_;
    std::uint64_t reserved_;
    Limits limits_;
    double progress_ = 0;

    std::optional<Seen> seen_;
    Figures figures_;            ///< of seen_
    bool hasSeenLater_ = false;  ///< since seen_

    /// To come back to, where a frame has looked past the generation of the next.
    std::optional<Bookmark> kept_;
};

}  // namespace vida
