#include "export/storyboard.h"

#include <cmath>
#include <glm/common.hpp>

#include "analysis/copies.h"
#include "analysis/repeat.h"
#include "core/errors.h"
#include "export/close_up.h"

namespace vida {
namespace {

using Kind = Destination::Kind;

constexpr std::int64_t kDefaultFrames = 120;
constexpr int kLongestGifSide = 640;

/// Searches for a repeat end after this many generations, or this many bytes of cells stepped.
constexpr std::int64_t kGenerationsToFindShip = 1024;
constexpr std::int64_t kGenerationsToFindLoop = 40'000;
constexpr double kEffortToFindShip = 2e8;
constexpr double kEffortToFindLoop = 5e9;
constexpr double kEffortPerByteCopied = 10;

/// A gun is framed with what it fires in this time.
constexpr int kGenerationsToFrameGun = 90;

/// The most generations at which the bounds are sampled.
constexpr std::int64_t kMostSamples = 1024;

Extent sizeFor(const ExportRequest& request, const Rect& region) {
    const ViewOptions& view = request.view;
    if (view.size) return *view.size;
    const glm::dvec2 cells(region.width(), region.height());
    const bool exact = view.cellSize && !request.zoomTo;
    if (!exact && request.destination.kind != Kind::Gif) return {1920, 1080};
    const double fit = kLongestGifSide / std::max(cells.x, cells.y);
    const glm::dvec2 size = glm::max(glm::round(cells * (exact      ? *view.cellSize
                                                         : fit >= 1 ? std::floor(fit)
                                                                    : fit)),
                                     1.0);
    if (std::max(size.x, size.y) > Storyboard::kLongestSide || size.x * size.y > Storyboard::kMostPixels) {
        throw InputError(
            "the picture would be {:.0f}x{:.0f} pixels, which is too large; lower --cell-size, or give --size or --region",
            size.x, size.y);
    }
    return {static_cast<int>(size.x), static_cast<int>(size.y)};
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
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;
    ~Planner() { simulation_.setAside(0); }

    Storyboard plan() {
        board_.frames = request_.frameCount();
        board_.start = first_ - request_.before;
        board_.warmUp = request_.warmUp();
        board_.keepsWholePixels = view_.look.theme.keepsWholePixels;
        board_.timeOf = [first = first_, step = wholePart(request_.step), warmUpStep = request_.warmUpStep(),
                         keyframes = request_.keyframes](std::int64_t frame) -> BigInt {
            if (frame < 0) return first + frame * warmUpStep;
            if (keyframes.empty()) return first + frame * step;
            return first + keyframeAt(keyframes, frame).generation.value_or(frame * step);
        };
        if (!request_.keyframes.empty()) {
            board_.size = view_.size.value_or(request_.destination.kind == Kind::Gif ? Extent{640, 360}
                                                                                     : Extent{1920, 1080});
            moveThrough(request_.keyframes);
            if (request_.loop) loopOverView();
            return board_;
        }
        const bool bounded = simulation_.ruleAndGrid().topology.isBounded();
        const bool framed = view_.region || (bounded && !request_.follow);
        if (request_.follow || request_.loop || !framed) goToFirstFrame();
        opening_ = bounded && !request_.follow ? simulation_.ruleAndGrid().topology.extent() : bounds();

        const auto repeat = request_.follow || (request_.loop && !framed)
                                ? findRepeat({}, kGenerationsToFindShip, kEffortToFindShip)
                                : std::nullopt;
        if (repeat) {
            planRepeating(*repeat);
        } else if (request_.follow && request_.loop) {
            refuseIfTooLarge();
            throw InputError("nothing repeats: --follow with --loop needs a spaceship or an oscillator");
        } else if (request_.follow) {
            planFollowing();
        } else {
            planFixed(framed);
        }
        if (!request_.loop) rewind();
        return board_;
    }

private:
    [[nodiscard]] Rect bounds() const { return simulation_.engine().statistics().rect() & kEverywhere; }

    /// Keeps the present cells to come back to, after a look at what happens. A still that has no room for
    /// them does without its warm-up.
    void goToFirstFrame() {
        if (view_.look.trail > Look::kUsualTrail) trailStart_ = bounds();
        const bool isStill = board_.frames == 1 && !request_.follow && !request_.loop;
        const auto shortfall = isStill && board_.warmUp == 0 ? std::nullopt : keepStart();
        if (shortfall && !isStill)
            throw InputError("looking ahead to aim the camera {}; try a higher --memory, or --camera",
                             *shortfall);
        if (shortfall) board_.warmUp = 0;
        simulation_.runTo(first_, limits_);
    }

    /// Or says why it cannot.
    [[nodiscard]] std::optional<std::string> keepStart() {
        Engine& engine = simulation_.engine();
        const double bytes = simulation_.isOnHashLife() ? 0 : bytesOfCopy(engine, engine.statistics());
        if (auto shortfall = shortfallOf(bytes, engine, limits_)) return shortfall;
        start_ = engine.snapshot();
        held_ = bytesOf(*start_);
        if (held_ > kWorkingRoom) simulation_.setAside(held_ - kWorkingRoom);
        return std::nullopt;
    }

    void rewind() {
        if (start_ && simulation_.generation() != earliest_) simulation_.restore(*start_, earliest_);
    }

    /// Goes to a generation, unless that takes a look ahead on a large board that nothing else has needed.
    void visitIfCheap(const BigInt& generation) {
        constexpr double kMostCells = 1 << 24;
        constexpr double kMostUpdates = 1e10;
        if (!start_ && generation != earliest_) {
            const double cells = simulation_.ruleAndGrid().topology.extent().area();
            if (cells > kMostCells || cells * BigInt(generation - earliest_).get_d() > kMostUpdates) return;
            const auto shortfall = keepStart();
            if (shortfall) return;
        }
        if (simulation_.generation() > generation) rewind();
        simulation_.runTo(generation, limits_);
    }

    void step(std::int64_t generations) {
        simulation_.runTo(simulation_.generation() + generations, limits_);
    }

    /// Why copies of so many bytes cannot be compared from one generation to the next, with that effort.
    [[nodiscard]] std::optional<std::string> obstacleToSearch(double bytes, double effort) const {
        const double needed = RepeatFinder::kCopies * bytes + static_cast<double>(held_);
        if (kEffortPerByteCopied * bytes > effort) return "there are too many cells to look for a loop";
        const auto shortfall = shortfallOf(needed, simulation_.engine(), limits_);
        if (!shortfall) return std::nullopt;
        return "looking for a loop " + *shortfall;
    }

    void refuseIfTooLarge() const {
        if (!obstacle_) return;
        const std::string_view smallerView = request_.follow ? "" : "a smaller --region, or ";
        throw InputError("{}; try {}--frames instead of --loop", *obstacle_, smallerView);
    }

    std::optional<Repeat> findRepeat(std::optional<Rect> view, std::int64_t generations, double effort) {
        const double wholeEffort = effort;
        for (RepeatFinder finder(view); generations-- > 0 && effort > kEffortPerByteCopied * finder.effort();
             step(1)) {
            Engine& engine = simulation_.engine();
            const Statistics statistics = view ? Statistics{} : engine.statistics();
            const double bytes = view ? engine.bytesToRead(*view) : bytesOfCopy(engine, statistics);
            obstacle_ = obstacleToSearch(bytes, wholeEffort);
            if (obstacle_) break;
            if (const auto repeat = finder.observe(engine, statistics)) return repeat;
            effort -= static_cast<double>(engine.memoryUsed());
        }
        return std::nullopt;
    }

    /// The bounds at evenly spread frames, the first and the last among them.
    std::vector<Rect> sampleBounds() {
        if (simulation_.generation() > first_) rewind();
        std::vector<Rect> seen;
        const std::int64_t samples = std::min(board_.frames, kMostSamples);
        for (std::int64_t i = 0; i < samples; ++i) {
            simulation_.runTo(
                board_.generationOf(i * (board_.frames - 1) / std::max<std::int64_t>(samples - 1, 1)),
                limits_);
            seen.push_back(bounds());
        }
        return seen;
    }

    /// Sets the size and the cameras. `travel` gives how far the region has moved by a frame.
    void frame(const Rect& region, const std::function<glm::dvec2(std::int64_t)>& travel = {}) {
        board_.size = sizeFor(request_, region);
        Camera from = Camera::fitting(region, board_.size);
        from.zoom = view_.cellSize.value_or(from.zoom);
        Camera to{from.centre, request_.zoomTo.value_or(from.zoom)};
        // The close end of a zoom looks at where the pattern starts, which the whole story may not centre on.
        if (request_.zoomTo && !view_.region && !travel && !opening_.empty()) {
            const bool startsClose = from.zoom > to.zoom;
            visitIfCheap(board_.generationOf(startsClose ? 0 : board_.frames - 1));
            Camera& close = startsClose ? from : to;
            close.centre = SubcellPoint::centreOf(opening_);
            close.centre = aimAtCells(simulation_.engine(), close, board_.size, limits_);
        }
        moveThrough({{0, from}, {std::max<std::int64_t>(board_.frames - 1, 1), to}}, travel);
    }

    /// Where a moving camera comes to rest, cells lie on whole pixels if they can.
    void moveThrough(std::vector<Keyframe> keys, const std::function<glm::dvec2(std::int64_t)>& travel = {}) {
        const auto differs = [&](const Keyframe& key) { return key.camera != keys.front().camera; };
        board_.cameraMoves = board_.cameraMoves || std::ranges::any_of(keys, differs);
        if (board_.cameraMoves && !board_.keepsWholePixels) {
            for (Keyframe& key : keys) key.camera = View::of(key.camera, board_.size).camera();
        }
        board_.cameraOf = [keys = std::move(keys), travel](std::int64_t number) {
            Camera camera = keyframeAt(keys, number).camera;
            if (travel) camera.centre = camera.centre + travel(number);
            return camera;
        };
    }

    /// Makes the frames one period, starting late enough for the trails to repeat too.
    void loopOver(std::int64_t period) {
        board_.frames = period / BigInt(gcd(BigInt(period), wholePart(request_.step))).get_si();
        // One lap lays every trail, unless the camera leaves them behind.
        const std::int64_t toLayTrails = board_.cameraMoves ? Look::kLongestTrail : board_.frames;
        board_.warmUp = std::min(view_.look.framesRemembered(), kFramesToWarm + toLayTrails);
        // A whole number of periods from the start, so that the first frame is in the phase asked for.
        const BigInt earliest = simulation_.generation() + board_.warmUp * wholePart(request_.step);
        const BigInt opening = earliest + (period - BigInt(earliest - first_) % period) % period;
        board_.timeOf = [opening, step = wholePart(request_.step)](std::int64_t frame) -> BigInt {
            return opening + frame * step;
        };
    }

    /// The camera moves as evenly as the ship does on average, and frames all its phases.
    void planRepeating(const Repeat& repeat) {
        const glm::dvec2 velocity =
            glm::dvec2(repeat.shift.x, repeat.shift.y) / static_cast<double>(repeat.period);
        Rect hull;
        for (std::int64_t phase = 0; phase < repeat.period; ++phase, step(1)) {
            const glm::dvec2 back = glm::round(velocity * BigInt(first_ - simulation_.generation()).get_d());
            hull = hull | bounds().moved({static_cast<Coord>(back.x), static_cast<Coord>(back.y)});
        }
        if (request_.loop && hull.empty())
            throw InputError("nothing repeats: the pattern dies out; leave out --loop");
        board_.cameraMoves = repeat.shift != Point{} && (request_.loop || board_.frames > 1);
        if (request_.loop) loopOver(repeat.period);
        const Rect roomy =
            repeat.shift == Point{} ? withMargin(hull) : withMargin(hull).grown(3);  // for its trail
        frame(view_.region.value_or(roomy),
              [velocity, first = first_, timeOf = board_.timeOf](std::int64_t number) {
                  return velocity * Generations(timeOf(number) - first).get_d();
              });
    }

    /// The camera takes a smoothed path through the middles of the bounds.
    void planFollowing() {
        const std::vector<Rect> seen = sampleBounds();
        const SubcellPoint origin = SubcellPoint::centreOf(opening_);
        std::vector<glm::dvec2> middles;
        middles.reserve(seen.size());
        for (const Rect& rect : seen)
            middles.push_back(!rect.empty()     ? SubcellPoint::centreOf(rect) - origin
                              : middles.empty() ? glm::dvec2()
                                                : middles.back());

        const std::int64_t last = std::ssize(seen) - 1;
        const std::int64_t reach =
            std::min(last, std::max<std::int64_t>(1, 45 * std::ssize(seen) / board_.frames));
        // Mirrored through its ends, an even motion stays even right up to them.
        const auto middleAt = [&](std::int64_t i) {
            const std::int64_t end = std::clamp<std::int64_t>(i, 0, last);
            return 2.0 * middles[end] - middles[2 * end - i];
        };
        std::vector<glm::dvec2> path;
        Rect hull;
        for (std::int64_t i = 0; i <= last; ++i) {
            glm::dvec2 sum{};
            double weights = 0;
            for (std::int64_t k = -reach; k <= reach; ++k) {
                const double weight =
                    1 + std::cos(M_PI * static_cast<double>(k) / static_cast<double>(reach + 1));
                sum += weight * middleAt(i + k);
                weights += weight;
            }
            path.push_back(sum / weights);
            hull = hull | seen[i].moved(-(SubcellPoint{} + path.back()).cell);
        }
        board_.cameraMoves = std::ranges::count(path, path.front()) != std::ssize(path);
        frame(view_.region.value_or(withMargin(hull)),
              [path, last, frames = board_.frames](std::int64_t number) {
                  const double place = static_cast<double>(std::max<std::int64_t>(number, 0) * last) /
                                       static_cast<double>(std::max<std::int64_t>(frames - 1, 1));
                  const auto before = static_cast<std::int64_t>(place);
                  return glm::mix(path[before], path[std::min(before + 1, last)],
                                  place - static_cast<double>(before));
              });
    }

    void planFixed(bool framed) {
        Rect hull = opening_ | trailStart_;
        if (!framed && request_.loop) {
            rewind();
            for (int i = 0; i < kGenerationsToFrameGun; ++i, step(1)) hull = hull | bounds();
        } else if (!framed) {
            for (const Rect& rect : sampleBounds()) hull = hull | rect;
        }
        frame(view_.region.value_or(framed ? hull : withMargin(hull)));
        if (request_.loop) loopOverView();
    }

    void loopOverView() { loopOver(periodIn(board_.viewOf(0).cells().grown(2))); }

    /// A view can look the same twice by chance, so a period counts only once it has lasted.
    std::int64_t periodIn(const Rect& view) {
        const BigInt end = simulation_.generation() + kGenerationsToFindLoop;
        while (const auto repeat =
                   findRepeat(view, BigInt(end - simulation_.generation()).get_si(), kEffortToFindLoop)) {
            const Pattern cells = simulation_.engine().read(view);
            if (cells.empty() && repeat->period <= 2) break;
            const std::int64_t laps = 2 + 512 / repeat->period;
            std::int64_t lap = 0;
            for (; lap < laps && simulation_.engine().read(view) == cells; ++lap) step(repeat->period);
            if (lap == laps) return repeat->period;
        }
        refuseIfTooLarge();
        throw InputError(
            "nothing in view repeats by generation {}; try a later start with -n, --follow, or --frames instead of --loop",
            simulation_.generation());
    }

    Simulation& simulation_;
    const ExportRequest& request_;
    const ViewOptions& view_;
    const Limits& limits_;
    BigInt earliest_;  ///< where the warm-up begins
    BigInt first_;
    Rect opening_;
    Rect trailStart_;  ///< the bounds at earliest_, if trails are long enough to be framed
    std::optional<Cells> start_;
    std::size_t held_ = 0;                 ///< by start_
    std::optional<std::string> obstacle_;  ///< to the last search for a repeat
    Storyboard board_;
};

}  // namespace

std::int64_t ExportRequest::frameCount() const {
    if (destination.kind == Kind::Png) return 1;
    return frames.value_or(keyframes.empty() ? kDefaultFrames : keyframes.back().frame + 1);
}

std::int64_t ExportRequest::warmUp() const {
    if (loop) return 0;
    const auto remembered = static_cast<std::uint64_t>(view.look.framesRemembered());
    return static_cast<std::int64_t>(atMost(before / warmUpStep(), remembered));
}

BigInt ExportRequest::warmUpStep() const {
    return std::max<BigInt>(wholePart(step), 1);
}

View Storyboard::viewOf(std::int64_t frame) const {
    const Camera camera = cameraOf(frame);
    return cameraMoves && !keepsWholePixels ? View::inMotion(camera, size) : View::of(camera, size);
}

std::optional<Extent> ExportRequest::sizeOn(const Topology& topology) const {
    if (view.size || !keyframes.empty()) return view.size;
    if (view.region) return sizeFor(*this, *view.region);
    if (topology.isBounded() && !follow) return sizeFor(*this, topology.extent());
    return std::nullopt;
}

Storyboard planStoryboard(Simulation& simulation, const ExportRequest& request, const Limits& limits) {
    return Planner(simulation, request, limits).plan();
}

}  // namespace vida
