#include "export/export_frames.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "platform/memory.h"
#include "platform/signals.h"
#include "render/renderer.h"

namespace vida {
namespace {

/// Larger pictures are drawn in pieces.
constexpr int kPieceSide = 4096;

/// A renderer for each piece of the picture. A still needs no memory of earlier frames, so it has only one.
class TiledRenderer {
public:
    TiledRenderer(const ViewOptions& view, Extent size, bool still)
        : grid_(view.grid.value_or(false)), size_(size) {
        for (int y = 0; y < size.height; y += kPieceSide) {
            for (int x = 0; x < size.width; x += kPieceSide) corners_.emplace_back(x, y);
        }
        while (renderers_.size() < (still ? 1 : corners_.size())) renderers_.emplace_back(view.theme);
    }

    /// Leaves the last piece to be drawn while the caller goes on.
    void draw(Engine& engine, const Camera& camera, bool timePassed) {
        const View whole = View::of(camera, size_);
        for (piece_ = 0;; ++piece_) {
            const glm::ivec2 corner = corners_[piece_];
            if (renderers_.size() < corners_.size()) renderer().forget();
            renderer().update(engine,
                              whole.piece(corner, {std::min(kPieceSide, size_.width - corner.x),
                                                   std::min(kPieceSide, size_.height - corner.y)}),
                              timePassed);
            renderer().drawPicture(grid_);
            if (piece_ + 1 == corners_.size()) return;
            collectPiece();
        }
    }

    [[nodiscard]] Picture takePicture() {
        if (corners_.size() == 1) return renderer().takePicture();
        collectPiece();
        return std::exchange(picture_, {});
    }

private:
    Renderer& renderer() { return renderers_[piece_ % renderers_.size()]; }

    void collectPiece() {
        const Picture piece = renderer().takePicture();
        if (picture_.pixels.empty())
            picture_ = {size_, piece.palette, std::vector<std::uint8_t>(size_.area())};
        for (std::ptrdiff_t y = 0; y < piece.size.height; ++y) {
            std::copy_n(
                piece.pixels.begin() + y * piece.size.width, piece.size.width,
                picture_.pixels.begin() + (corners_[piece_].y + y) * size_.width + corners_[piece_].x);
        }
    }

    bool grid_;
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

void checkPictureFits(Extent size) {
    constexpr double kBytesPerPixel = 9;  // its heat, its colours, and the encoder's copies
    const double needed = kBytesPerPixel * static_cast<double>(size.area());
    if (const auto available = static_cast<double>(availableMemory()); needed > available) {
        throw InputError("a {}x{} picture needs {} of memory, but {} is available; try a smaller --size",
                         size.width, size.height, formatBytes(needed), formatBytes(available));
    }
}

}  // namespace

ExportResult exportFrames(Simulation& simulation, const ExportRequest& request,
                          const std::function<void(double)>& progress) {
    static_cast<void>(simulation.machine().device());  // starts OpenGL, or fails before any long work
    const Storyboard board = planStoryboard(simulation, request, [&] { progress(0); });
    checkPictureFits(board.size);
    FrameWriter writer(request.destination, board.size, request.view.theme.palette(), request.fps,
                       simulation.machine().options().threads);
    TiledRenderer renderer(request.view, board.size, board.frames + board.warmUp == 1);
    const auto report = [&] {
        checkInterrupt();
        progress(static_cast<double>(writer.frames()) / static_cast<double>(board.frames));
    };
    try {
        simulation.runTo(board.generationOf(-board.warmUp), report);
        BigInt shown = simulation.generation();
        for (std::int64_t frame = -board.warmUp; frame < board.frames; ++frame) {
            report();
            renderer.draw(simulation.engine(), board.cameraOf(frame),
                          std::exchange(shown, simulation.generation()) != simulation.generation());
            const std::string caption = captionFor(request.caption, simulation.engine());
            if (frame + 1 < board.frames) simulation.runTo(board.generationOf(frame + 1), report);
            Picture picture = renderer.takePicture();
            if (!caption.empty()) addCaption(picture, caption);
            if (frame >= 0) writer.add(std::move(picture));
        }
    } catch (const Interrupted&) {
        static_cast<void>(writer.finish());
        throw;
    } catch (const LimitReached&) {
        static_cast<void>(writer.finish());
        throw;
    }
    Notices notices = writer.finish();
    if (simulation.engine().kind() == EngineKind::HashLife &&
        !kEverywhere.contains(simulation.engine().statistics().rect())) {
        notices.emplace_back("the pattern reaches past the 64-bit range, which is as far as a view goes");
    }
    return {board.frames, board.size, notices};
}

}  // namespace vida
