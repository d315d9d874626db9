#include "export/export_frames.h"

#include "core/errors.h"
#include "export/frame_maker.h"
#include "export/picture_memory.h"
#include "export/planner.h"
#include "export/svg.h"
#include "formats/output.h"

namespace vida {
namespace {

using Span = TiledRenderer::Span;

constexpr const char* kBeyondViews =
    "the pattern reaches past the 64-bit range, which is as far as a view goes";

bool outreachesViews(Simulation& simulation) {
    return simulation.isOnHashLife() && !kEverywhere.contains(simulation.engine().statistics().rect());
}

Look lookOf(const ExportRequest& request) {
    Look look = request.view.look;
    look.isTransparent = request.encoding.transparent;
    look.blur = 1 - 1.0 / request.shutter;
    look.holdsGlow = request.stepTo.value_or(request.step) != request.step;
    return look;
}

Span spanOf(const Storyboard& board) {
    if (board.shutter > 1 || (board.eases && board.frames > 1)) return Span::PastAndLater;
    return board.frames + board.warmUp > 1 ? Span::Past : Span::OneGeneration;
}

/// Room for the pictures, which comes out of the simulation's budget for as long as this lasts.
class PictureRoom {
public:
    /// A still that has none for a warm-up goes without.
    PictureRoom(Storyboard& board, const Look& look, Simulation& simulation, const Limits& limits)
        : simulation_(simulation) {
        const PictureMemory memory(simulation, board, limits);
        if (!board.hasPast(look) || (board.frames == 1 && !memory.fits(Span::Past))) board.warmUp = 0;
        bytes_ = memory.bytes(spanOf(board));
        simulation.setAside(bytes_);
    }
    PictureRoom(const PictureRoom&) = delete;
    PictureRoom& operator=(const PictureRoom&) = delete;
    ~PictureRoom() { simulation_.setAside(0); }

    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

private:
    Simulation& simulation_;
    std::uint64_t bytes_ = 0;
};

Notices writeFilm(Simulation& simulation, const ExportRequest& request, Storyboard& board,
                  gl::Context& context, const Limits& limits) {
    const FrameRange numbers = request.numbersAmong(board.frames);
    const Look look = lookOf(request);
    const PictureRoom room(board, look, simulation, limits);
    const std::uint64_t reserved = room.bytes();
    const auto obstacle =
        board.goesBack() ? obstacleToGoingBack(simulation, board, reserved, limits) : std::nullopt;
    if (obstacle) throw InputError("{}", *obstacle);

    Encoding encoding = request.encoding;
    encoding.exactColours = look.states;
    FrameWriter writer(request.destination, board.size, encoding, numbers,
                       limits.withMemory(limits.memory - reserved),
                       request.only ? Portion::Part : Portion::Whole);
    const Limits whileDrawing = writer.whileAdding(limits);
    FilmText text(request, board, simulation.engine(), limits);
    TiledRenderer renderer(context, look, request.view.gridLines.value_or(false), board.size, spanOf(board));
    const auto write = [&](FrameMaker::Made made) {
        text.draw(made.picture, made.frame, made.figures);
        writer.add(std::move(made.picture), simulation.engine().memoryUsed());
    };
    try {
        FrameMaker(simulation, board, renderer, text, reserved, whileDrawing)
            .make(request.framesToDraw(board.frames), write);
    } catch (const Interrupted&) {
        static_cast<void>(writer.finish());
        throw;
    } catch (const LimitReached& limit) {
        static_cast<void>(writer.finish());
        if (writer.frames() == 0) throw;
        throw LimitReached("{}; {} has {} of the {} frames", limit.what(), request.destination.name,
                           writer.frames(), numbers.count());
    }
    return writer.finish();
}

/// The renderer gives each cell the colour that it would have in a PNG.
void writeFigure(Simulation& simulation, const ExportRequest& request, Storyboard& board,
                 gl::Context& context, const Limits& limits) {
    constexpr double kMostCells = 1 << 24;
    const View view = board.viewOf(0);
    const Rect cells = view.cells();
    if (cells.area() > kMostCells || std::max(cells.width(), cells.height()) > ExportRequest::kLongestSide) {
        throw InputError(
            "a view of {}x{} cells is too large for a vector figure; try a smaller --region, or .png",
            cells.width(), cells.height());
    }
    Look look = lookOf(request);
    look.isEnlarged = true;
    Storyboard cellForPixel = board;
    cellForPixel.shape = CellShape::Square;
    cellForPixel.size = cells.size();
    cellForPixel.cameraOf = [&](std::int64_t /*frame*/) { return Camera{SubcellPoint::centreOf(cells)}; };
    const PictureRoom room(cellForPixel, look, simulation, limits);
    board.warmUp = cellForPixel.warmUp;

    // What the typeface lacks is for the reader's program to find.
    Limits unheard = limits;
    unheard.listener = nullptr;
    FilmText text(request, board, simulation.engine(), unheard);
    TiledRenderer renderer(context, look, false, cellForPixel.size, spanOf(cellForPixel));
    Figure figure{.view = view, .theme = look.theme, .isTransparent = look.isTransparent};
    FrameMaker(simulation, cellForPixel, renderer, text, room.bytes(), limits)
        .make({0, 0}, [&](FrameMaker::Made made) {
            figure.cells = std::move(made.picture);
            figure.annotations = text.annotationsOf(0, made.figures);
            figure.caption =
                printableText(LabelText::withFields(request.lettering.caption).filledIn(made.figures, 0));
        });
    if (request.view.gridLines == true) figure.gridded = cells & simulation.ruleAndGrid().topology.extent();
    createFolderOf(request.destination.name);
    saveSvg(request.destination.name, figure, limits);
}

}  // namespace

void checkPictureFits(const Simulation& simulation, const ExportRequest& request, Extent size,
                      const Limits& limits) {
    if (request.destination.kind == Destination::Kind::Svg) return;
    const bool isFilm = request.frameCount() > 1 || request.loop;
    const std::uint64_t bytes =
        PictureMemory(simulation, size, limits).bytes(isFilm ? Span::Past : Span::OneGeneration);
    checkRoomToEncode(request.destination, size, limits.memory - bytes);
}

Picture drawStill(Simulation& simulation, const ExportRequest& request, gl::Context& context,
                  const Limits& limits) {
    Storyboard board = planStoryboard(simulation, request, limits);
    const Look look = lookOf(request);
    const PictureRoom room(board, look, simulation, limits);
    FilmText text(request, board, simulation.engine(), limits);
    TiledRenderer renderer(context, look, request.view.gridLines.value_or(false), board.size, spanOf(board));
    Picture picture;
    FrameMaker(simulation, board, renderer, text, room.bytes(), limits)
        .make({0, 0}, [&](FrameMaker::Made made) {
            text.draw(made.picture, made.frame, made.figures);
            picture = std::move(made.picture);
        });
    if (outreachesViews(simulation)) limits.notify(kBeyondViews);
    return picture;
}

ExportResult exportFrames(Simulation& simulation, const ExportRequest& request, gl::Context& context,
                          const Limits& limits) {
    static_cast<void>(context.device());  // starts OpenGL, or fails before any long work
    Storyboard board = planStoryboard(simulation, request, limits.atProgress(0));
    Notices notices;
    if (request.destination.kind == Destination::Kind::Svg) {
        writeFigure(simulation, request, board, context, limits);
    } else {
        notices = writeFilm(simulation, request, board, context, limits);
    }
    if (board.warmUp < request.warmUp() && request.view.look.ages())
        notices.emplace_back("the picture has no ages or trails, which would need a higher --memory");
    if (outreachesViews(simulation)) notices.emplace_back(kBeyondViews);
    return {request.numbersAmong(board.frames).count(), board.size, notices};
}

}  // namespace vida
