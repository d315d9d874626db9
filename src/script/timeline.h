#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "script/script.h"

namespace vida {

/// How a script is played.
struct Playback {
    /// Scripts are written for 60. A window may count in frames of that length, whatever its display does.
    double framesPerSecond = 60;
    std::optional<Generations> step;  ///< generations a frame, in place of the script's speeds
    std::optional<BigInt> from;       ///< the generation of frame 0, in place of Script::startFrom
};

/// What a script wants at one time. It points into its Timeline.
struct Moment {
    Generations generation;  ///< since the pattern was loaded
    std::string_view message;
    const Theme* theme = nullptr;  ///< null if the script has named none
};

/// What a script's camera looks at.
struct Stage {
    Extent size;
    Rect loaded;  ///< the bounds of the cells as they were loaded
    /// The fittedCamera() of the cells at a later generation, or of all so far under Script::fitsHistory. It
    /// is called only if Script::fitsCells(). A window can answer with the latest cells that it has.
    std::function<Camera(const Generations&)> fitAt;
    CellShape shape = CellShape::Square;
};

/// As LifeViewer fits cells: with a margin, and not too close.
[[nodiscard]] Camera fittedCamera(const Rect& cells, Extent size, CellShape shape = CellShape::Square);

/// A script as pure functions of time. Time is in frames, which may be fractions; one before 0 counts as 0.
/// Each leg lasts a whole number of them.
class Timeline {
public:
    explicit Timeline(Script script, const Playback& playback = {});

    [[nodiscard]] const Script& script() const { return script_; }

    [[nodiscard]] Moment momentAt(double frame) const;
    [[nodiscard]] Camera cameraAt(double frame, const Stage& stage) const;

    /// Generations a frame, when they first pass.
    [[nodiscard]] const Generations& firstStep() const;

    /// When a generation is first reached, were there no stop.
    [[nodiscard]] double frameOf(const Generations& generation) const;

    /// The frames that show it all once: up to its stop, up to but not including its loop, or else up to its
    /// last waypoint. Nothing if it has none of those ahead.
    [[nodiscard]] std::optional<std::int64_t> frameCount() const;

private:
    /// A leg, or what is left of it. One more, with no end, follows the last waypoint.
    struct Leg {
        std::size_t waypoint = 0;
        double firstFrame = 0;
        double frames = 0;
        Generations firstGeneration;
        Generations step;  ///< generations a frame
    };

    [[nodiscard]] const Leg& legAt(double frame) const;
    [[nodiscard]] bool isEndless(const Leg& leg) const { return &leg == &legs_.back(); }
    /// `frame` is from 0 to the stop.
    [[nodiscard]] Generations generationAt(double frame) const;
    [[nodiscard]] std::string_view messageAt(double frame) const;
    /// Of a waypoint, when the cells are at `generation`.
    [[nodiscard]] Camera cameraOf(std::size_t waypoint, const Generations& generation,
                                  const Stage& stage) const;

    Script script_;
    Playback playback_;
    std::vector<Leg> legs_;
    std::optional<double> stopFrame_, loopFrame_;
};

}  // namespace vida
