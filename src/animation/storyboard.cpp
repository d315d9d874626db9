#include "animation/storyboard.h"

#include <cmath>
#include <glm/common.hpp>

#include "analysis/repeat.h"
#include "core/errors.h"
#include "render/renderer.h"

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

/// A gun is framed with what it fires in this time.
constexpr int kGenerationsToFrameGun = 90;

/// The most generations at which a scout looks.
constexpr std::int64_t kMostSamples = 1024;

class Planner {
public:
    Planner(Simulation& simulation, const Shoot& shoot, const std::function<void()>& poll)
        : simulation_(simulation),
          shoot_(shoot),
          look_(shoot.look),
          poll_(poll),
          first_(simulation.generation()) {}

    Storyboard plan() {
        board_.frames = shoot_.frameCount();
        board_.generationOf = [first = first_, step = shoot_.step,
                               keyframes = shoot_.keyframes](std::int64_t frame) -> BigInt {
            if (keyframes.empty()) return first + frame * step;
            return first + keyframeAt(keyframes, frame).generation.value_or(frame * step);
        };
        if (!shoot_.keyframes.empty()) {
            board_.size = look_.size.value_or(shoot_.destination.kind == Kind::Gif ? Extent{640, 360}
                                                                                   : Extent{1920, 1080});
            board_.cameraOf = [keyframes = shoot_.keyframes](std::int64_t frame) {
                return keyframeAt(keyframes, frame).camera;
            };
            if (shoot_.loop) loopOverView();
            return board_;
        }
        const bool bounded = simulation_.universe().topology.isBounded();
        const bool framed = look_.region || (bounded && !shoot_.follow);
        opening_ = bounded && !shoot_.follow ? simulation_.universe().topology.extent() : bounds();
        if (shoot_.follow || shoot_.loop || (!framed && board_.frames > 1))
            start_ = simulation_.engine().snapshot();

        const auto repeat = shoot_.follow || (shoot_.loop && !framed)
                                ? findRepeat({}, kGenerationsToFindShip, kEffortToFindShip)
                                : std::nullopt;
        if (repeat) {
            planRepeating(*repeat);
        } else if (shoot_.follow && shoot_.loop) {
            throw InputError("nothing repeats: --follow with --loop needs a spaceship or an oscillator");
        } else if (shoot_.follow) {
            planFollowing();
        } else {
            planFixed(framed);
        }
        if (!shoot_.loop) rewind();
        return board_;
    }

private:
    [[nodiscard]] Rect bounds() const { return simulation_.engine().summary().rect() & kEverywhere; }

    void rewind() {
        if (start_ && simulation_.generation() != first_) simulation_.restore(*start_, first_);
    }

    void step(std::int64_t generations) { simulation_.runTo(simulation_.generation() + generations, poll_); }

    std::optional<Repeat> findRepeat(std::optional<Rect> view, std::int64_t generations, double effort) {
        for (RepeatFinder finder(view); generations-- > 0 && effort > 10 * finder.effort(); step(1)) {
            const Summary summary = view ? Summary{} : simulation_.engine().summary();
            if (const auto repeat = finder.observe(simulation_.engine(), summary)) return repeat;
            effort -= static_cast<double>(simulation_.engine().memoryUsed());
        }
        return std::nullopt;
    }

    /// The bounds at evenly spread frames, the first and the last among them.
    std::vector<Rect> scout() {
        rewind();
        std::vector<Rect> seen;
        const std::int64_t samples = std::min(board_.frames, kMostSamples);
        for (std::int64_t i = 0; i < samples; ++i) {
            simulation_.runTo(
                board_.generationOf(i * (board_.frames - 1) / std::max<std::int64_t>(samples - 1, 1)), poll_);
            seen.push_back(bounds());
        }
        return seen;
    }

    /// Sets the size and the cameras. `travel` gives how far the region has moved by a frame.
    void frame(const Rect& region, const std::function<glm::dvec2(std::int64_t)>& travel = {}) {
        board_.size = sizeFor(region);
        Camera from = Camera::fitting(region, board_.size);
        from.zoom = look_.cellSize.value_or(from.zoom);
        Camera to{from.centre, shoot_.zoomTo.value_or(from.zoom)};
        // The close end of a zoom looks at where the pattern starts, which the whole story may not centre on.
        if (shoot_.zoomTo && !look_.region && !travel && !opening_.empty())
            (from.zoom > to.zoom ? from : to).centre = Spot::centreOf(opening_);
        const std::vector<Keyframe> ends{{0, from}, {std::max<std::int64_t>(board_.frames - 1, 1), to}};
        board_.cameraOf = [ends, travel](std::int64_t number) {
            Camera camera = keyframeAt(ends, number).camera;
            if (travel) camera.centre = camera.centre + travel(number);
            return camera;
        };
    }

    [[nodiscard]] Extent sizeFor(const Rect& region) const {
        if (look_.size) return *look_.size;
        const glm::dvec2 cells(region.width(), region.height());
        const bool exact = look_.cellSize && !shoot_.zoomTo;
        if (!exact && shoot_.destination.kind != Kind::Gif) return {1920, 1080};
        const double fit = kLongestGifSide / std::max(cells.x, cells.y);
        const glm::dvec2 size = glm::max(glm::round(cells * (exact      ? *look_.cellSize
                                                             : fit >= 1 ? std::floor(fit)
                                                                        : fit)),
                                         1.0);
        if (std::max(size.x, size.y) > Storyboard::kLongestSide ||
            size.x * size.y > Storyboard::kMostPixels) {
            throw InputError(
                "the picture would be {:.0f}x{:.0f} pixels, which is too large; lower --cell-size, or give --size or --region",
                size.x, size.y);
        }
        return {static_cast<int>(size.x), static_cast<int>(size.y)};
    }

    /// Makes the frames one period, starting late enough for the trails to repeat too.
    void loopOver(std::int64_t period) {
        board_.frames = period / BigInt(gcd(BigInt(period), shoot_.step)).get_si();
        board_.warmUp = look_.theme.ages() ? Renderer::kFramesRemembered + 1 : 0;
        // A whole number of periods from the start, so that the first frame is in the phase asked for.
        const BigInt earliest = simulation_.generation() + board_.warmUp * shoot_.step;
        const BigInt opening = earliest + (period - BigInt(earliest - first_) % period) % period;
        board_.generationOf = [opening, step = shoot_.step](std::int64_t frame) -> BigInt {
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
        if (shoot_.loop && hull.empty())
            throw InputError("nothing repeats: the pattern dies out; leave out --loop");
        if (shoot_.loop) loopOver(repeat.period);
        const Rect roomy =
            repeat.shift == Point{} ? withMargin(hull) : withMargin(hull).grown(3);  // for its trail
        frame(look_.region.value_or(roomy),
              [velocity, first = first_, generationOf = board_.generationOf](std::int64_t number) {
                  return velocity * BigInt(generationOf(number) - first).get_d();
              });
    }

    /// The camera takes a smoothed path through the middles of the bounds.
    void planFollowing() {
        const std::vector<Rect> seen = scout();
        const Spot origin = Spot::centreOf(opening_);
        std::vector<glm::dvec2> middles;
        middles.reserve(seen.size());
        for (const Rect& rect : seen)
            middles.push_back(!rect.empty()     ? Spot::centreOf(rect) - origin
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
            hull = hull | seen[i].moved(-(Spot{} + path.back()).cell);
        }
        frame(look_.region.value_or(withMargin(hull)),
              [path, last, frames = board_.frames](std::int64_t number) {
                  const double place = static_cast<double>(number * last) /
                                       static_cast<double>(std::max<std::int64_t>(frames - 1, 1));
                  const auto before = static_cast<std::int64_t>(place);
                  return glm::mix(path[before], path[std::min(before + 1, last)],
                                  place - static_cast<double>(before));
              });
    }

    void planFixed(bool framed) {
        Rect hull = opening_;
        if (!framed && shoot_.loop) {
            rewind();
            for (int i = 0; i < kGenerationsToFrameGun; ++i, step(1)) hull = hull | bounds();
        } else if (!framed) {
            for (const Rect& rect : scout()) hull = hull | rect;
        }
        frame(look_.region.value_or(framed ? hull : withMargin(hull)));
        if (shoot_.loop) loopOverView();
    }

    void loopOverView() { loopOver(periodIn(View::of(board_.cameraOf(0), board_.size).cells().grown(2))); }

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
        throw InputError(
            "nothing in view repeats by generation {}; try a later start with -n, --follow, or --frames instead of --loop",
            simulation_.generation());
    }

    Simulation& simulation_;
    const Shoot& shoot_;
    const Look& look_;
    const std::function<void()>& poll_;
    BigInt first_;
    Rect opening_;
    std::optional<Cells> start_;
    Storyboard board_;
};

}  // namespace

std::int64_t Shoot::frameCount() const {
    if (destination.kind == Kind::Png) return 1;
    return frames.value_or(keyframes.empty() ? kDefaultFrames : keyframes.back().frame + 1);
}

Storyboard planStoryboard(Simulation& simulation, const Shoot& shoot, const std::function<void()>& poll) {
    return Planner(simulation, shoot, poll).plan();
}

}  // namespace vida
