#pragma once

#include <functional>

#include "export/frame_writer.h"
#include "export/keyframes.h"
#include "render/view_options.h"
#include "simulation/simulation.h"

namespace vida {

/// What the user asked of an export.
struct ExportRequest {
    Destination destination;
    ViewOptions view;
    std::optional<std::int64_t> frames;
    BigInt step = 1;
    double fps = 30;
    bool loop = false;
    bool follow = false;
    std::optional<double> zoomTo;
    std::vector<Keyframe> keyframes;
    std::string caption;  ///< {generation} and {population} are filled in
    BigInt before;        ///< the generations before the first frame, of which the last can warm it up

    /// Without `loop`.
    [[nodiscard]] std::int64_t frameCount() const;
    /// The frames before the first that give it its ages and trails, and the generations between them. A loop
    /// finds its own.
    [[nodiscard]] std::int64_t warmUp() const;
    [[nodiscard]] BigInt warmUpStep() const { return step == 0 ? 1 : step; }
    /// The size of the pictures, if the cells have no say in it. Throws InputError if it is too large.
    [[nodiscard]] std::optional<Extent> sizeOn(const Topology& topology) const;
};

/// What each frame of an export shows.
struct Storyboard {
    /// Sides and areas that every encoder can take.
    static constexpr int kLongestSide = 65535;
    static constexpr std::size_t kMostPixels = 1 << 29;

    Extent size;
    std::int64_t frames = 1;
    std::int64_t warmUp = 0;  ///< frames before the first, with negative numbers, that are seen but not drawn
    std::function<BigInt(std::int64_t)> generationOf;
    std::function<Camera(std::int64_t)> cameraOf;
    bool cameraMoves = false;
    bool keepsWholePixels = false;  ///< even then

    [[nodiscard]] View viewOf(std::int64_t frame) const;
};

/// The simulation must be at the start of the request's warm-up. This may run it ahead to see what happens,
/// and leaves it no later than the first frame to be seen. Throws InputError if a loop is wanted and nothing
/// repeats.
[[nodiscard]] Storyboard planStoryboard(Simulation& simulation, const ExportRequest& request,
                                        const Limits& limits);

}  // namespace vida
