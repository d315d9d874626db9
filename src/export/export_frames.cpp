#include "export/export_frames.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "render/caption.h"
#include "render/renderer.h"

namespace vida {
namespace {

/// Larger pictures are drawn in pieces.
constexpr int kPieceSide = 4096;

/// A renderer for each piece of the picture. A still needs no memory of earlier frames, so it has only one.
class TiledRenderer {
public:
    TiledRenderer(gl::Context& context, const ViewOptions& view, Extent size, bool still)
        : context_(context), gridLines_(view.gridLines.value_or(false)), size_(size) {
        for (int y = 0; y < size.height; y += kPieceSide) {
            for (int x = 0; x < size.width; x += kPieceSide) corners_.emplace_back(x, y);
        }
        context_.call([&] {
            std::vector<Renderer> made;
            while (made.size() < (still ? 1 : corners_.size())) made.emplace_back(view.theme);
            renderers_ = std::move(made);
        });
    }
    TiledRenderer(const TiledRenderer&) = delete;
    TiledRenderer& operator=(const TiledRenderer&) = delete;
    ~TiledRenderer() {
        context_.call([&] { renderers_.clear(); });
    }

    /// Before the steps that lead to a frame. Only a picture of one piece can be counted on their way.
    void expect(Engine& engine, const Camera& camera) const {
        if (corners_.size() > 1) return;
        const View view = View::of(camera, size_).piece({0, 0}, size_);
        engine.expectPicture(Renderer::requestFor(view).gridOn(engine.ruleAndGrid().topology));
    }

    /// Leaves the last piece to be drawn while the caller goes on.
    void draw(Engine& engine, const Camera& camera, bool timePassed) {
        const View whole = View::of(camera, size_);
        for (piece_ = 0;; ++piece_) {
            const glm::ivec2 corner = corners_[piece_];
            const View view = whole.piece(corner, {std::min(kPieceSide, size_.width - corner.x),
                                                   std::min(kPieceSide, size_.height - corner.y)});
            const BinGrid grid = Renderer::requestFor(view).gridOn(engine.ruleAndGrid().topology);
            const auto counts = std::make_shared<Counts>(engine.countForPicture(grid));
            context_.call([&] {
                if (renderers_.size() < corners_.size()) renderer().forget();
                renderer().update(counts, view, timePassed);
                renderer().dropCounts();
                renderer().drawPicture(gridLines_);
            });
            if (piece_ + 1 == corners_.size()) return;
            collectPiece();
        }
    }

    [[nodiscard]] Picture takePicture() {
        if (corners_.size() == 1) return takePiece();
        collectPiece();
        return std::exchange(picture_, {});
    }

private:
    Renderer& renderer() { return renderers_[piece_ % renderers_.size()]; }

    [[nodiscard]] Picture takePiece() {
        Picture piece;
        context_.call([&] {
            context_.finish();
            piece = renderer().takePicture();
        });
        return piece;
    }

    void collectPiece() {
        const Picture piece = takePiece();
        if (picture_.pixels.empty())
            picture_ = {size_, std::vector<Colour>(size_.area())};
        for (std::ptrdiff_t y = 0; y < piece.size.height; ++y) {
            std::copy_n(
                piece.pixels.begin() + y * piece.size.width, piece.size.width,
                picture_.pixels.begin() + (corners_[piece_].y + y) * size_.width + corners_[piece_].x);
        }
    }

    gl::Context& context_;
    bool gridLines_;
    Extent size_;
    std::vector<glm::ivec2> corners_;
    std::vector<Renderer> renderers_;
    std::size_t piece_ = 0;
    Picture picture_;
};

std::string captionFor(std::string text, Engine& engine) {
    const auto fillIn = [&](std::string_view field, const auto& value) {
        for (std::size_t at = 0; (at = text.find(field)) != std::string::npos;)
            text.replace(at, field.size(), withCommas(value()));
    };
    fillIn("{generation}", [&] { return engine.generation(); });
    fillIn("{population}", [&] { return engine.statistics().population; });
    return text;
}

/// What pictures of that size take of the budget. Throws InputError if they do not fit beside the cells.
std::uint64_t bytesForPicture(const Simulation& simulation, Extent size, bool still, const Limits& limits) {
    constexpr double kBytesToDrawPixel = 24;   // its counts and its heat, on the host and in the driver
    constexpr double kBytesToEncodePixel = 8;  // the whole picture, and the encoder's copies
    constexpr double kBytesBeyondBudget = (kBytesToDrawPixel + kBytesToEncodePixel) * 1920 * 1080;
    const auto pixels = static_cast<double>(size.area());
    const double drawnAtOnce = still ? std::min(pixels, 1.0 * kPieceSide * kPieceSide) : pixels;
    const double needed = kBytesToDrawPixel * drawnAtOnce + kBytesToEncodePixel * pixels;
    const double ofBudget = std::max(needed - kBytesBeyondBudget, 0.0);

    // HashLife can give up most of what it holds.
    const std::uint64_t cells = simulation.isOnHashLife() ? 0 : simulation.engine().memoryUsed();
    const bool cellsAreElsewhere = cells > limits.memory;  // on a GPU
    const auto left = static_cast<double>(cellsAreElsewhere ? limits.memory : limits.memory - cells);
    if (ofBudget > left) {
        throw InputError("a {}x{} picture needs {} of memory, but {} is available; try a smaller --size",
                         size.width, size.height, formatBytes(needed), formatBytes(left));
    }
    return static_cast<std::uint64_t>(ofBudget);
}

}  // namespace

void checkPictureFits(const Simulation& simulation, const ExportRequest& request, Extent size,
                      const Limits& limits) {
    const bool still = request.frameCount() == 1 && !request.loop;
    const std::uint64_t bytes = bytesForPicture(simulation, size, still, limits);
    checkRoomToEncode(request.destination, size, limits.memory - bytes);
}

ExportResult exportFrames(Simulation& simulation, const ExportRequest& request, gl::Context& context,
                          const Limits& limits) {
    static_cast<void>(context.device());  // starts OpenGL, or fails before any long work
    const Storyboard board = planStoryboard(simulation, request, limits.atProgress(0));
    const bool still = board.frames + board.warmUp == 1;
    const std::uint64_t reserved = bytesForPicture(simulation, board.size, still, limits);
    simulation.setAside(reserved);
    FrameWriter writer(request.destination, board.size, request.view.theme, request.fps,
                       limits.withMemory(limits.memory - reserved));
    TiledRenderer renderer(context, request.view, board.size, still);
    try {
        simulation.runTo(board.generationOf(-board.warmUp), limits.atProgress(0));
        BigInt shown = simulation.generation();
        for (std::int64_t frame = -board.warmUp; frame < board.frames; ++frame) {
            const double done = shareOf(writer.frames(), board.frames);
            limits.poll(done);
            const bool timePassed = shown != simulation.generation();
            shown = simulation.generation();
            renderer.draw(simulation.engine(), board.cameraOf(frame), timePassed);
            const std::string caption = captionFor(request.caption, simulation.engine());
            if (frame + 1 < board.frames) {
                renderer.expect(simulation.engine(), board.cameraOf(frame + 1));
                simulation.runTo(board.generationOf(frame + 1), limits.atProgress(done));
            }
            Picture picture = renderer.takePicture();
            if (!caption.empty()) addCaption(picture, caption, request.view.theme);
            if (frame >= 0) writer.add(std::move(picture), simulation.engine().memoryUsed());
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
    if (simulation.isOnHashLife() && !kEverywhere.contains(simulation.engine().statistics().rect())) {
        notices.emplace_back("the pattern reaches past the 64-bit range, which is as far as a view goes");
    }
    return {board.frames, board.size, notices};
}

}  // namespace vida
