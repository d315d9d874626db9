#include "export/export_frames.h"

#include <cmath>

#include "core/errors.h"
#include "core/numbers.h"
#include "export/tiled_renderer.h"

namespace vida {
namespace {

/// For each pixel.
constexpr double kFewestBinsFromAfar = 1 / (kLargestBin * kLargestBin);
constexpr double kMostBinsPerPixel = 4 * kFewestBinsFromAfar;

double mostBinsPerPixel(const Storyboard& board) {
    if (board.cameraMoves) return kMostBinsPerPixel;
    const View view = board.viewOf(0);
    return std::pow(std::ldexp(view.zoom, Renderer::requestFor(view).level), -2);
}

/// The memory that pictures take.
class PictureMemory {
public:
    PictureMemory(const Simulation& simulation, Extent size, double binsPerPixel, const Limits& limits)
        : size_(size), binsPerPixel_(binsPerPixel) {
        // HashLife can give up most of what it holds.
        const std::uint64_t cells = simulation.isOnHashLife() ? 0 : simulation.engine().memoryUsed();
        const bool cellsAreElsewhere = cells > limits.memory;  // on a GPU
        left_ = static_cast<double>(cellsAreElsewhere ? limits.memory : limits.memory - cells);
    }

    [[nodiscard]] bool fits(bool remembers) const { return ofBudget(remembers) <= left_; }

    /// What they take of the budget. Throws InputError if they do not fit beside the cells.
    [[nodiscard]] std::uint64_t bytes(bool remembers) const {
        if (fits(remembers)) return static_cast<std::uint64_t>(ofBudget(remembers));
        throw InputError("a {}x{} picture needs {} of memory, but {} is available; try a smaller --size",
                         size_.width, size_.height, formatBytes(ofBudget(remembers)), formatBytes(left_));
    }

private:
    [[nodiscard]] double needed(Extent size, bool remembers) const {
        constexpr double kBytesForBin =
            24;  // its count on the host and in the driver, its light and its memory
        constexpr double kBytesToDrawPixel = 8;
        constexpr double kBytesToEncodePixel = 8;
        constexpr double kPiece = 1.0 * TiledRenderer::kPieceSide * TiledRenderer::kPieceSide;
        const auto pixels = static_cast<double>(size.area());
        const double drawnAtOnce = remembers ? pixels : std::min(pixels, kPiece);
        return (kBytesForBin * binsPerPixel_ + kBytesToDrawPixel) * drawnAtOnce +
               kBytesToEncodePixel * pixels;
    }

    [[nodiscard]] double ofBudget(bool remembers) const {
        return std::max(needed(size_, remembers) - needed(kFreeOfBudget, true), 0.0);
    }

    Extent size_;
    double binsPerPixel_;
    double left_;
};

}  // namespace

void checkPictureFits(const Simulation& simulation, const ExportRequest& request, Extent size,
                      const Limits& limits) {
    const bool isFilm = request.frameCount() > 1 || request.loop;
    const std::uint64_t bytes = PictureMemory(simulation, size, kFewestBinsFromAfar, limits).bytes(isFilm);
    checkRoomToEncode(request.destination, size, limits.memory - bytes);
}

ExportResult exportFrames(Simulation& simulation, const ExportRequest& request, gl::Context& context,
                          const Limits& limits) {
    static_cast<void>(context.device());  // starts OpenGL, or fails before any long work
    Storyboard board = planStoryboard(simulation, request, limits.atProgress(0));
    const PictureMemory memory(simulation, board.size, mostBinsPerPixel(board), limits);
    if (board.frames == 1 && !memory.fits(true)) board.warmUp = 0;
    const Look& look = request.view.look;
    const bool hasNoPast = !look.theme.ages() && !board.cameraMoves && board.viewOf(0).zoom >= 1;
    if (hasNoPast) board.warmUp = 0;
    const bool remembers = board.frames + board.warmUp > 1;
    const std::uint64_t reserved = memory.bytes(remembers);
    simulation.setAside(reserved);

    FrameWriter writer(request.destination, board.size, request.encoding, FrameRange{0, board.frames - 1},
                       limits.withMemory(limits.memory - reserved));
    FilmText text(request, board, simulation.engine(), limits);
    TiledRenderer renderer(context, look, request.view.gridLines.value_or(false), board.size, remembers);
    try {
        simulation.runTo(board.generationOf(-board.warmUp), limits.atProgress(0));
        BigInt shown = simulation.generation();
        for (std::int64_t frame = -board.warmUp; frame < board.frames; ++frame) {
            const double done = shareOf(board.warmUp + frame, board.warmUp + board.frames);
            const auto goToNext = [&] {
                renderer.expect(simulation.engine(), board.viewOf(frame + 1));
                simulation.runTo(board.generationOf(frame + 1), limits.atProgress(done));
                renderer.countAhead(simulation.engine(), board.viewOf(frame + 1));
            };
            limits.poll(done);
            const bool timePassed = shown != simulation.generation();
            shown = simulation.generation();
            if (frame < 0) {
                renderer.warmUp(simulation.engine(), board.viewOf(frame), timePassed);
                goToNext();
                continue;
            }
            renderer.draw(simulation.engine(), board.viewOf(frame), timePassed);
            const FilmText::Figures figures = text.figuresOf(simulation.engine());
            if (frame + 1 < board.frames) goToNext();
            Picture picture = renderer.takePicture();
            text.draw(picture, frame, figures);
            writer.add(std::move(picture), simulation.engine().memoryUsed());
        }
    } catch (const Interrupted&) {
        static_cast<void>(writer.finish());
        throw;
    } catch (const LimitReached& limit) {
        static_cast<void>(writer.finish());
        if (writer.frames() == 0) throw;
        throw LimitReached("{}; {} has {} of the {} frames", limit.what(), request.destination.name,
                           writer.frames(), board.frames);
    }
    Notices notices = writer.finish();
    if (board.warmUp < request.warmUp() && look.theme.ages())
        notices.emplace_back("the picture has no ages or trails, which would need a higher --memory");
    if (simulation.isOnHashLife() && !kEverywhere.contains(simulation.engine().statistics().rect())) {
        notices.emplace_back("the pattern reaches past the 64-bit range, which is as far as a view goes");
    }
    return {board.frames, board.size, notices};
}

}  // namespace vida
