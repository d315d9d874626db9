#include "export/frame_maker.h"

#include "core/errors.h"

namespace vida {
namespace {

/// The frame from which the renderer must watch, to remember at `frame` just what it would in the whole film.
std::int64_t firstToWatch(const Storyboard& board, std::int64_t frame, const Look& look,
                          const Limits& limits) {
    // Bins grow no older until they have seen enough at their new level to tell a change.
    constexpr std::int64_t kFramesLostToNewLevel = 3;

    if (!board.hasPast(look)) return frame;
    std::int64_t needed = look.framesRemembered() + kFramesLostToNewLevel;
    for (; needed > 0 && frame > -board.warmUp; --frame) {
        limits.poll();
        const int level = Renderer::requestFor(board.viewOf(frame)).level;
        if (level != Renderer::requestFor(board.viewOf(frame - 1)).level) needed += kFramesLostToNewLevel;
        if (board.generationOf(frame) != board.generationOf(frame - 1)) --needed;
    }
    return frame;
}

}  // namespace

std::optional<std::string> obstacleToGoingBack(Simulation& simulation, const Storyboard& board,
                                               std::uint64_t reserved, const Limits& limits) {
    const auto shortfall = Bookmark::shortfall(simulation, limits, reserved);
    if (!shortfall) return std::nullopt;
    const std::string_view cause =
        board.shutter > 1 ? "a --shutter longer than the step" : "slow motion with a moving camera";
    return fmt::format("{} {}; try a higher --memory", cause, *shortfall);
}

FrameMaker::FrameMaker(Simulation& simulation, const Storyboard& board, TiledRenderer& renderer,
                       FilmText& text, std::uint64_t reserved, Limits limits)
    : simulation_(simulation),
      board_(board),
      renderer_(renderer),
      text_(text),
      reserved_(reserved),
      limits_(std::move(limits)) {}

void FrameMaker::make(FrameRange frames, const std::function<void(Made)>& take) {
    const std::int64_t watched = firstToWatch(board_, frames.first, renderer_.look(), limits_.atProgress(0));
    for (std::int64_t frame = 0; frame < watched && text_.needsEveryFrame(); ++frame) {
        goTo(board_.generationOf(frame));
        text_.pass(text_.figuresOf(simulation_.engine()));
    }
    for (std::int64_t frame = watched; frame <= frames.last; ++frame) {
        progress_ = shareOf(frame - watched, frames.last + 1 - watched);
        limits_.poll(progress_);
        see(frame);
        if (frame < frames.first) {
            if (frame >= 0 && text_.needsEveryFrame()) text_.pass(figures_);
            prepareToSee(frame + 1);
            continue;
        }
        const bool isLast = frame == frames.last;
        renderer_.draw(seeLater(frame, isLast));
        if (!isLast) prepareToSee(frame + 1);
        take({renderer_.takePicture(), frame, figures_});
    }
}

void FrameMaker::goTo(const BigInt& generation) {
    if (simulation_.generation() > generation) kept_.value().goBack();
    simulation_.runTo(generation, limits_.atProgress(progress_));
}

void FrameMaker::see(std::int64_t frame) {
    Seen next = toSee(frame);
    if (next == seen_) return;
    goTo(next.generation);
    const bool timePassed = seen_ && seen_->generation != next.generation;
    renderer_.see(simulation_.engine(), next.view, timePassed);
    if (timePassed || !seen_) figures_ = text_.figuresOf(simulation_.engine());
    seen_ = std::move(next);
    hasSeenLater_ = false;
}

/// While the last picture is still being drawn.
void FrameMaker::prepareToSee(std::int64_t frame) {
    const Seen next = toSee(frame);
    if (next == seen_) return;
    renderer_.expect(simulation_.engine(), next.view);
    goTo(next.generation);
    renderer_.countAhead(simulation_.engine(), next.view);
}

/// The shutter opens at the frame's time. Part of the way into a generation, it therefore takes less of that
/// one, and makes up for it at the far end.
Mix FrameMaker::seeLater(std::int64_t frame, bool isLast) {
    const int shutter = board_.shutter;
    const double ease = board_.easeOf(frame);
    const int later = ease > 0 ? shutter : shutter - 1;
    const double laterShare = shutter - 1 + ease;
    const Mix mix{laterShare / shutter, shutter == 1};
    if (later == 0 || (hasSeenLater_ && shutter == 1)) return mix;

    const BigInt& own = seen_->generation;
    if (!isLast) {
        const Seen next = toSee(frame + 1);
        const bool comesBack = next.generation < own + later && (shutter > 1 || board_.cameraMoves);
        if (comesBack && (!kept_ || kept_->generation() != own)) keepCells();
    }
    renderer_.forgetLater();
    for (int ahead = 1; ahead <= later; ++ahead) {
        renderer_.expect(simulation_.engine(), seen_->view);
        goTo(own + ahead);
        renderer_.seeLater(simulation_.engine(), (ahead == shutter ? ease : 1) / laterShare);
    }
    hasSeenLater_ = true;
    return mix;
}

void FrameMaker::keepCells() {
    goTo(seen_->generation);
    kept_.reset();
    if (const auto obstacle = obstacleToGoingBack(simulation_, board_, reserved_, limits_))
        throw LimitReached("{}", *obstacle);
    kept_.emplace(simulation_, reserved_);
}

}  // namespace vida
