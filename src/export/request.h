#pragma once

#include <functional>

#include "export/film_text.h"
#include "export/frame_writer.h"
#include "export/keyframes.h"
#include "render/view_options.h"

namespace vida {

/// What the user asked of an export.
struct ExportRequest {
    static constexpr std::int64_t kMostFrames = 10'000'000;
    /// Sides and areas that every encoder can take.
    static constexpr int kLongestSide = 65535;
    static constexpr std::size_t kMostPixels = 1 << 29;
    static constexpr Extent kUsualSize{1920, 1080};
    static constexpr Extent kSmallSize{640, 360};  ///< of a GIF or a figure

    Destination destination;
    ViewOptions view;  ///< its look is from lookUnder(), once the rule is known
    Encoding encoding;
    Lettering lettering;

    BigInt before;  ///< the generations before the first frame, of which the last can warm it up
    std::optional<std::int64_t> frames;
    std::optional<FrameRange> only;  ///< as the output numbers them
    Generations step = 1;
    std::optional<Generations> stepTo;
    int shutter = 1;  ///< the generations that are averaged into a frame
    bool loop = false;

    bool follow = false;
    bool fit = false;
    bool centresStart =
        false;  ///< a fixed camera has the first frame's cells in its middle, as a title needs
    std::optional<double> zoomTo;
    std::vector<Keyframe> keyframes;
    bool smooth = false;

    /// In place of `step`: the generations from the first frame to another. They never fall.
    std::function<Generations(std::int64_t)> scriptedTime;
    /// In place of `keyframes`. It needs `view.size`.
    std::function<Camera(std::int64_t)> scriptedCamera;

    /// Whether the destination holds one picture.
    [[nodiscard]] bool isStill() const;
    /// Of the whole film. Without `loop`.
    [[nodiscard]] std::int64_t frameCount() const;
    /// Those to write, of a film with so many frames. Throws InputError if `only` is not among them.
    [[nodiscard]] FrameRange numbersAmong(std::int64_t all) const;
    /// The same frames, numbered in the order of time even if the film is reversed.
    [[nodiscard]] FrameRange framesToDraw(std::int64_t all) const;
    /// Gives the generations from the first frame to another. Without `loop`.
    [[nodiscard]] std::function<Generations(std::int64_t)> clock() const;
    [[nodiscard]] Motion motion() const;

    /// The frames before the first that give it its ages and trails, and the generations between them. A loop
    /// finds its own.
    [[nodiscard]] std::int64_t warmUp() const;
    [[nodiscard]] BigInt warmUpStep() const;
    /// Those of `before` that come ahead of the warm-up.
    [[nodiscard]] BigInt generationsToWarmUp() const { return before - warmUp() * warmUpStep(); }

    /// Those of `before` and of the whole film. Without `loop`.
    [[nodiscard]] BigInt generationsToLastFrame() const {
        return before + wholePart(clock()(frameCount() - 1));
    }

    [[nodiscard]] bool isSmallByDefault() const;
    /// For a camera that frames no one region.
    [[nodiscard]] Extent sizeOfAnyShape() const;
    /// For one that does. Throws InputError if it is too large.
    [[nodiscard]] Extent sizeFor(const Rect& region, CellShape shape) const;
    /// The size of the pictures, if the cells have no say in it.
    [[nodiscard]] std::optional<Extent> sizeOn(const RuleAndGrid& ruleAndGrid) const;
};

}  // namespace vida
