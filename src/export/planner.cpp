#include "export/planner.h"

#include <cmath>
#include <glm/common.hpp>

#include "analysis/body.h"
#include "core/errors.h"
#include "export/bookmark.h"
#include "export/camera_path.h"
#include "export/close_up.h"
#include "export/loop_search.h"
#include "render/state_colours.h"

namespace vida {
namespace {

/// A gun is framed with what it fires in this time.
constexpr int kGenerationsToFrameGun = 90;

/// The most generations at which the bounds are sampled.
constexpr std::int64_t kMostSamples = 1024;

/// On either side, for a camera that follows.
constexpr std::int64_t kFramesSmoothed = 45;

/// Finding a body takes longer.
constexpr std::int64_t kMostBodySamples = 400;

/// With no --cell-size, the closest that a fitting camera comes: so many cells fill the picture's shorter
/// side.
constexpr double kFewestCellsFitted = 24;

/// By half a turn, about the middle of `pivot`.
Rect turnedAbout(const Rect& rect, const Rect& pivot) {
    const Point twiceMiddle{pivot.left + pivot.right, pivot.top + pivot.bottom};
    return Rect::at(twiceMiddle - Point{rect.right, rect.bottom}, rect.width(), rect.height());
}

class Planner {
public:
    Planner(Simulation& simulation, const ExportRequest& request, const Limits& limits)
        : simulation_(simulation),
          request_(request),
          view_(request.view),
          limits_(limits),
          earliest_(simulation.generation()),
          first_(earliest_ + request.warmUp() * request.warmUpStep()) {}

    Storyboard plan() {
        board_.shape = shapeUnder(simulation_.ruleAndGrid().rule, view_.look);
        board_.frames = request_.frameCount();
        board_.start = first_ - request_.before;
        board_.warmUp = request_.warmUp();
        board_.keepsWholePixels = view_.look.theme.keepsWholePixels;
        board_.shutter = request_.shutter;
        board_.eases = request_.smooth || request_.scriptedTime ||
                       std::min(request_.step, request_.stepTo.value_or(1)) < 1;
        board_.timeOf = [first = first_, warmUpStep = request_.warmUpStep(),
                         clock = request_.clock()](std::int64_t frame) -> Generations {
            return frame < 0 ? Generations(first + frame * warmUpStep) : first + clock(frame);
        };
        if (request_.scriptedCamera) {
            planScripted();
        } else if (!request_.keyframes.empty()) {
            planKeyframes();
        } else if (request_.fit) {
            planFitting();
        } else {
            planRegion();
        }
        if (!request_.loop) rewind();
        return board_;
    }

private:
    void planKeyframes() {
        board_.size = request_.sizeOfAnyShape();
        moveThrough(request_.keyframes);
        if (request_.loop) loopOverView();
    }

    /// The camera holds one region, which may travel.
    void planRegion() {
        const bool bounded = simulation_.ruleAndGrid().topology.isBounded();
        const bool framed = view_.region || (bounded && !request_.follow);
        if (request_.follow || request_.loop || !framed) goToFirstFrame();
        opening_ = bounded && !request_.follow ? simulation_.ruleAndGrid().topology.extent() : bounds();

        LoopSearch search = loopSearch();
        const bool mayTravel = request_.follow || (request_.loop && !framed);
        const auto repeat = mayTravel ? search.findShipOrOscillator() : std::nullopt;
        if (repeat) {
            planRepeating(*repeat);
        } else if (request_.follow && request_.loop) {
            search.refuseIfTooLarge("");
            throw InputError("nothing repeats: --follow with --loop needs a spaceship or an oscillator");
        } else if (request_.follow) {
            planFollowing();
        } else {
            planFixed(framed);
        }
    }

    [[nodiscard]] Rect bounds() const { return simulation_.engine().statistics().rect() & kEverywhere; }

    /// Keeps the present cells to come back to, after a look at what happens. A still that has no room for
    /// them does without its warm-up.
    void goToFirstFrame() {
        if (view_.look.trail > Look::kUsualTrail) trailStart_ = bounds();
        const bool isStill =
            board_.frames == 1 && request_.shutter == 1 && !request_.follow && !request_.loop;
        const auto shortfall = isStill && board_.warmUp == 0 ? std::nullopt : keepStart();
        if (shortfall && !isStill)
            throw InputError("looking ahead to aim the camera {}; try a higher --memory, or --camera",
                             *shortfall);
        if (shortfall) board_.warmUp = 0;
        simulation_.runTo(first_, limits_);
    }

    /// Or says why it cannot.
    [[nodiscard]] std::optional<std::string> keepStart() {
        auto shortfall = Bookmark::shortfall(simulation_, limits_);
        if (!shortfall) start_.emplace(simulation_);
        return shortfall;
    }

    void rewind() {
        if (start_) start_->goBack();
    }

    [[nodiscard]] LoopSearch loopSearch() const {
        return {simulation_, limits_, start_ ? start_->bytes() : 0};
    }

    /// Goes to a generation, unless that takes a look ahead on a large board that nothing else has needed.
    void visitIfCheap(const BigInt& generation) {
        constexpr double kMostCells = 1 << 24;
        constexpr double kMostUpdates = 1e10;
        if (!start_ && generation != earliest_) {
            const double cells = simulation_.ruleAndGrid().topology.extent().area();
            if (cells > kMostCells || cells * (generation - earliest_).toDouble() > kMostUpdates) return;
            const auto shortfall = keepStart();
            if (shortfall) return;
        }
        if (simulation_.generation() > generation) rewind();
        simulation_.runTo(generation, limits_);
    }

    void step(std::int64_t generations) {
        simulation_.runTo(simulation_.generation() + generations, limits_);
    }

    /// What `measure` gives at evenly spread frames, the first and the last among them.
    std::vector<Rect> sample(std::int64_t most, const std::function<Rect()>& measure) {
        if (simulation_.generation() > first_) rewind();
        std::vector<Rect> seen;
        const std::int64_t samples = std::min(board_.frames, most);
        for (std::int64_t i = 0; i < samples; ++i) {
            const std::int64_t number = i * (board_.frames - 1) / std::max<std::int64_t>(samples - 1, 1);
            simulation_.runTo(board_.generationOf(number), limits_);
            seen.push_back(measure());
        }
        return seen;
    }

    std::vector<Rect> sampleBounds() {
        return sample(kMostSamples, [&] { return bounds(); });
    }

    /// Sets the size and the cameras. `travel` gives how far the region has moved by a frame.
    void frame(const Rect& region, const std::function<glm::dvec2(std::int64_t)>& travel = {}) {
        board_.size = request_.sizeFor(region, board_.shape);
        Camera from = Camera::fitting(region, board_.size, board_.shape);
        from.zoom = view_.cellSize.value_or(from.zoom);
        Camera to{from.centre, request_.zoomTo.value_or(from.zoom)};
        // The close end of a zoom looks at where the pattern starts, which the whole story may not centre on.
        if (request_.zoomTo && !view_.region && !travel && !opening_.empty()) {
            const bool startsClose = from.zoom > to.zoom;
            visitIfCheap(board_.generationOf(startsClose ? 0 : board_.frames - 1));
            Camera& close = startsClose ? from : to;
            close.centre = SubcellPoint::centreOf(opening_);
            close.centre = aimAtCells(simulation_.engine(), close, board_.size, limits_, board_.shape);
        }
        moveThrough({{0, from}, {std::max<std::int64_t>(board_.frames - 1, 1), to}}, travel);
    }

    /// Where a moving camera comes to rest, cells lie on whole pixels if they can.
    void moveThrough(std::vector<Keyframe> keys, const std::function<glm::dvec2(std::int64_t)>& travel = {}) {
        const auto differs = [&](const Keyframe& key) { return key.camera != keys.front().camera; };
        board_.cameraMoves = board_.cameraMoves || std::ranges::any_of(keys, differs);
        if (board_.cameraMoves && !board_.keepsWholePixels) {
            for (Keyframe& key : keys) key.camera = View::of(key.camera, board_.size, board_.shape).camera();
        }
        board_.cameraOf = [keys = std::move(keys), travel, motion = request_.motion()](std::int64_t number) {
            Camera camera = cameraAt(keys, number, motion);
            if (travel) camera.centre = camera.centre + travel(number);
            return camera;
        };
    }

    /// Makes the frames one period, starting late enough for the trails to repeat too.
    void loopOver(std::int64_t period) {
        const Generations framesInPeriod = period / request_.step;
        if (framesInPeriod.numerator() > ExportRequest::kMostFrames)
            throw InputError("a loop with that --step would have {} frames; try a step such as 1/12",
                             withCommas(framesInPeriod.numerator()));
        board_.frames = framesInPeriod.numerator().toInt64();
        constexpr int kMostLapsUnremarked = 32;
        if (request_.step < 1 && framesInPeriod.denominator() > kMostLapsUnremarked)
            limits_.notify(fmt::format(
                "the loop takes {} frames to come back to a whole generation; a --step such as 1/3 is exact",
                withCommas(board_.frames)));
        // One lap lays every trail, unless the camera leaves them behind.
        const std::int64_t toLayTrails = board_.cameraMoves ? Look::kLongestTrail : board_.frames;
        board_.warmUp = std::min(view_.look.framesRemembered(), kFramesToWarm + toLayTrails);
        // A whole number of periods from the start, so that the first frame is in the phase asked for.
        const Generations warmUpStep = std::max<Generations>(request_.step, 1);
        const BigInt earliest = simulation_.generation() - wholePart(-board_.warmUp * warmUpStep);
        const BigInt opening = earliest + (period - (earliest - first_) % period) % period;
        board_.timeOf = [opening, warmUpStep, step = request_.step](std::int64_t frame) -> Generations {
            return opening + frame * (frame < 0 ? warmUpStep : step);
        };
    }

    /// The camera moves as evenly as the ship does on average, and frames all its phases.
    void planRepeating(const Repeat& repeat) {
        const glm::dvec2 velocity =
            glm::dvec2(repeat.shift.x, repeat.shift.y) / static_cast<double>(repeat.period);
        const bool isShip = repeat.shift != Point{};
        Rect hull;
        for (std::int64_t phase = 0; phase < repeat.period; ++phase, step(1)) {
            const glm::dvec2 back = glm::round(velocity * (first_ - simulation_.generation()).toDouble());
            const Rect cells = isShip ? simulation_.engine().statistics().liveRect() & kEverywhere : bounds();
            hull = hull | cells.moved({static_cast<Coord>(back.x), static_cast<Coord>(back.y)});
        }
        if (request_.loop && hull.empty())
            throw InputError("nothing repeats: the pattern dies out; leave out --loop");
        board_.cameraMoves = isShip && (request_.loop || board_.frames > 1);
        if (request_.loop && isShip && simulation_.ruleAndGrid().rule.hasMarks()) outrunMarks(repeat, hull);
        if (request_.loop) loopOver(repeat.period);
        const auto travel = [velocity, first = first_, timeOf = board_.timeOf](std::int64_t number) {
            return velocity * (timeOf(number) - first).toDouble();
        };
        if (request_.loop) board_.travelOfLabels = travel;  // or they would jump back at the seam

        constexpr int kRoomForTrail = 3;
        hull = hull | hull.moved((SubcellPoint{} + velocity * (request_.shutter - 1.0)).cell);
        const Rect roomy = withMargin(hull).grown(isShip ? kRoomForTrail : 0);
        frame(view_.region ? *view_.region : withLabels(roomy), travel);
    }

    /// Under History and Super a ship's view repeats only once it holds nothing but the ship and its trail.
    void outrunMarks(const Repeat& repeat, const Rect& hull) {
        constexpr Coord kViewsAcross = 4;  // since the picture's shape may widen the view
        const auto longerSide = [](const Rect& area) { return std::max(area.width(), area.height()); };
        const Coord distance =
            longerSide(bounds()) + kViewsAcross * longerSide(view_.region.value_or(withMargin(hull)));
        const Coord eachPeriod = std::max({repeat.shift.x, -repeat.shift.x, repeat.shift.y, -repeat.shift.y});
        simulation_.runTo(simulation_.generation() + BigInt(ceilDiv(distance, eachPeriod)) * repeat.period,
                          limits_);
    }

    /// The camera takes a smoothed path through the middles of the bounds.
    void planFollowing() {
        const std::vector<Rect> seen = sampleBounds();
        const auto path = pathThrough(seen, SubcellPoint::centreOf(opening_), board_.frames, kFramesSmoothed);
        Rect hull;
        for (std::size_t i = 0; i < seen.size(); ++i)
            hull = hull | seen[i].moved(-(SubcellPoint{} + path.values[i]).cell);
        board_.cameraMoves = path.changes();
        frame(view_.region.value_or(withMargin(hull)),
              [path](std::int64_t number) { return path.at(number); });
    }

    /// The camera pans and zooms to hold the body.
    void planFitting() {
        goToFirstFrame();
        BodyFinder finder(limits_);
        const std::vector<Rect> seen =
            sample(kMostBodySamples, [&] { return finder.find(simulation_.engine()); });
        board_.size = request_.sizeOfAnyShape();
        const int shorterSide = std::min(board_.size.width, board_.size.height);
        const double mostZoom = view_.cellSize.value_or(shorterSide / kFewestCellsFitted);
        // The zoom makes room twice this far ahead, which must not be much of the film.
        constexpr std::int64_t kReachesInFilm = 24;
        const std::int64_t reach = std::min(board_.frames / kReachesInFilm, kFramesSmoothed);
        const SubcellPoint origin = SubcellPoint::centreOf(seen.front());
        const auto path = pathThrough(seen, origin, board_.frames, reach);
        const auto zooms = zoomsToHold(seen, origin, path, board_.size, board_.shape, mostZoom);
        board_.cameraMoves = path.changes() || zooms.changes();
        board_.cameraOf = [origin, path, zooms](std::int64_t number) {
            return Camera{origin + path.at(number), std::exp2(zooms.at(number))};
        };
    }

    void planScripted() {
        board_.size = request_.sizeOfAnyShape();
        board_.cameraOf = request_.scriptedCamera;
        const Camera opening = board_.cameraOf(0);
        for (std::int64_t number = -board_.warmUp; number < board_.frames && !board_.cameraMoves; ++number) {
            limits_.poll();
            board_.cameraMoves = board_.cameraOf(number) != opening;
        }
        if (request_.loop) loopOverView();
    }

    void planFixed(bool framed) {
        Rect hull = opening_ | trailStart_;
        if (!framed && request_.loop) {
            rewind();
            for (int i = 0; i < kGenerationsToFrameGun; ++i, step(1)) hull = hull | bounds();
        } else if (!framed) {
            for (const Rect& rect : sampleBounds()) hull = hull | rect;
            step(request_.shutter - 1);
            hull = hull | bounds();
        }
        if (request_.centresStart && !opening_.empty()) hull = hull | turnedAbout(hull, opening_);
        frame(framed ? view_.region.value_or(hull) : withLabels(withMargin(hull)));
        if (request_.loop) loopOverView();
    }

    /// Room for a label shrinks the cells, so that it needs more of them. A few rounds come close enough.
    [[nodiscard]] Rect withLabels(Rect region) const {
        constexpr int kRounds = 3;
        for (int round = 0; round < kRounds && !request_.lettering.labels.empty(); ++round) {
            const Extent size = request_.sizeFor(region, board_.shape);
            const double zoom = view_.cellSize.value_or(Camera::fitting(region, size, board_.shape).zoom);
            for (const auto& [centre, pixels] : roomOfLabels(request_.lettering, size)) {
                const glm::dvec2 room = glm::min(pixels, glm::dvec2(size.width, size.height));
                const glm::dvec2 half = inCells(room / (2 * zoom), board_.shape);
                region =
                    region | Rect::at((centre + -half).cell, 1, 1) | Rect::at((centre + half).cell, 1, 1);
            }
        }
        return region;
    }

    void loopOverView() { loopOver(loopSearch().findPeriodIn(board_.viewOf(0).cells().grown(2))); }

    Simulation& simulation_;
    const ExportRequest& request_;
    const ViewOptions& view_;
    const Limits& limits_;
    BigInt earliest_;  ///< where the warm-up begins
    BigInt first_;
    Rect opening_;
    Rect trailStart_;                ///< the bounds at earliest_, if trails are long enough to be framed
    std::optional<Bookmark> start_;  ///< at earliest_
    Storyboard board_;
};

}  // namespace

Storyboard planStoryboard(Simulation& simulation, const ExportRequest& request, const Limits& limits) {
    return Planner(simulation, request, limits).plan();
}

}  // namespace vida
