#pragma once

#include <functional>

#include "export/film_text.h"
#include "export/frame_writer.h"
#include "export/keyframes.h"
#include "render/view_options.h"

namespace vida {

/// What the user asked of an export.
struct ExportRequest {
    Destination destination;
    ViewOptions view;
    Encoding encoding;
    Lettering lettering;

    BigInt before;  ///< the generations before the first frame, of which the last can warm it up
    std::optional<std::int64_t> frames;
    std::optional<FrameRange> only;  ///< as the output numbers them
    Generations step = 1;
    std::optional<Generations> stepTo;
    int shutter = 1;
    bool loop = false;

    bool follow = false;
    bool fit = false;
    std::optional<double> zoomTo;
    std::vector<Keyframe> keyframes;
    bool smooth = false;

    /// In place of `step`: the generations from the first frame to another. They never fall.
    std::function<Generations(std::int64_t)> scriptedTime;
    /// In place of `keyframes`. It needs `view.size`.
    std::function<Camera(std::int64_t)> scriptedCamera;

    /// Without `loop`.
    [[nodiscard]] std::int64_t frameCount() const;
    /// The frames before the first that give it its ages and trails, and the generations between them. A loop
    /// finds its own.
    [[nodiscard]] std::int64_t warmUp() const;
    [[nodiscard]] BigInt warmUpStep() const;
    /// The size of the pictures, if the cells have no say in it. Throws InputError if it is too large.
    [[nodiscard]] std::optional<Extent> sizeOn(const Topology& topology) const;
};

}  // namespace vida
