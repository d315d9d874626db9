#include "export/request.h"

#include <glm/common.hpp>

#include "core/errors.h"
#include "export/step_ramp.h"
#include "render/state_colours.h"

namespace vida {

bool ExportRequest::isStill() const {
    return destination.kind == Destination::Kind::Png || destination.kind == Destination::Kind::Svg;
}

std::int64_t ExportRequest::frameCount() const {
    constexpr std::int64_t kDefaultFrames = 120;
    if (isStill() && !only) return 1;
    return frames.value_or(keyframes.empty() ? kDefaultFrames : keyframes.back().frame + 1);
}

FrameRange ExportRequest::numbersAmong(std::int64_t all) const {
    if (only && only->last >= all) {
        throw InputError("--only reaches frame {}, but the film's {} numbered from 0 to {}", only->last,
                         all == 1 ? "one frame is" : "frames are", all - 1);
    }
    return only.value_or(FrameRange{0, all - 1});
}

FrameRange ExportRequest::framesToDraw(std::int64_t all) const {
    const FrameRange numbers = numbersAmong(all);
    return encoding.reverse ? FrameRange{all - 1 - numbers.last, all - 1 - numbers.first} : numbers;
}

std::function<Generations(std::int64_t)> ExportRequest::clock() const {
    if (scriptedTime) return scriptedTime;
    if (!keyframes.empty() && keyframes.front().generation)
        return [keys = keyframes, how = motion()](std::int64_t frame) { return timeAt(keys, frame, how); };
    const StepRamp ramp(step, stepTo.value_or(step), frameCount());
    return [ramp](std::int64_t frame) { return ramp.timeAt(frame); };
}

Motion ExportRequest::motion() const {
    if (smooth) return Motion::Smooth;
    // A zoom that eased all the way would fall behind the step, and then overtake it.
    return stepTo && keyframes.empty() ? Motion::Cruising : Motion::Stopping;
}

std::int64_t ExportRequest::warmUp() const {
    if (loop) return 0;
    const auto remembered = static_cast<std::uint64_t>(view.look.framesRemembered());
    return static_cast<std::int64_t>(atMost(before / warmUpStep(), remembered));
}

BigInt ExportRequest::warmUpStep() const {
    return std::max<BigInt>(wholePart(step), 1);
}

bool ExportRequest::isSmallByDefault() const {
    return destination.kind == Destination::Kind::Gif || destination.kind == Destination::Kind::Svg;
}

Extent ExportRequest::sizeOfAnyShape() const {
    return view.size.value_or(isSmallByDefault() ? kSmallSize : kUsualSize);
}

Extent ExportRequest::sizeFor(const Rect& region, CellShape shape) const {
    if (view.size) return *view.size;
    const bool hasOneZoom = view.cellSize && !zoomTo;
    if (!hasOneZoom && !isSmallByDefault()) return kUsualSize;
    const glm::dvec2 cells = spanOf(region, shape);
    const double fitting = kSmallSize.width / std::max(cells.x, cells.y);
    const double smallZoom = fitting >= 1 ? std::floor(fitting) : fitting;
    const glm::dvec2 size = glm::max(glm::round(cells * (hasOneZoom ? *view.cellSize : smallZoom)), 1.0);
    if (std::max(size.x, size.y) > kLongestSide || size.x * size.y > kMostPixels) {
        throw InputError(
            "the picture would be {:.0f}x{:.0f} pixels, which is too large; lower --cell-size, or give --size or --region",
            size.x, size.y);
    }
    return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

std::optional<Extent> ExportRequest::sizeOn(const RuleAndGrid& ruleAndGrid) const {
    const Topology& topology = ruleAndGrid.topology;
    const CellShape shape = shapeUnder(ruleAndGrid.rule, view.look);
    if (view.size || !keyframes.empty() || fit) return view.size;
    if (view.region) return sizeFor(*view.region, shape);
    if (topology.isBounded() && !follow) return sizeFor(topology.extent(), shape);
    return std::nullopt;
}

}  // namespace vida
