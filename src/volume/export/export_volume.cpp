#include "volume/export/export_volume.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "render/caption.h"
#include "volume/export/track.h"
#include "volume/export/volume_shot.h"
#include "volume/render/volume_renderer.h"

namespace vida {
namespace {

/// The limits, less what the pictures take of the budget.
Limits besidePictures(const VolumeEngine& engine, const ExportRequest& film, const Limits& limits) {
    constexpr double kBytesPerPixel = 12;  // the picture, and its encoding
    const Extent size = film.sizeOfAnyShape();
    const double pixels = static_cast<double>(size.area()) - static_cast<double>(kFreeOfBudget.area());
    const double bytes = kBytesPerPixel * std::max(pixels, 0.0);
    const double left =
        std::max(static_cast<double>(limits.memory) - static_cast<double>(engine.memoryUsed()), 0.0);
    if (bytes > left) {
        throw TooLarge("a {}x{} picture needs {} of memory, but {} is available; try a smaller --size",
                       size.width, size.height, formatBytes(bytes), formatBytes(left));
    }
    return limits.withMemory(limits.memory - static_cast<std::uint64_t>(bytes));
}

/// A few cubes that fill the picture, and change in every frame, would only flicker.
VolumeExportRequest slowedIfSmall(VolumeExportRequest request, VolumeEngine& engine, const Limits& limits) {
    constexpr int kFramesEach = 6;
    constexpr int kLongestSmallSide = 8;
    if (!request.maySlowDown) return request;
    const auto isSmall = [](const Sighting& seen) {
        return glm::all(glm::lessThanEqual(seen.bounds.size(), Int3(kLongestSmallSide)));
    };
    const std::vector<Sighting> track = trackOf(engine, request.film, limits);
    if (track.size() < kFramesEach || !std::ranges::all_of(track, isSmall)) return request;
    limits.notify(fmt::format("so small a pattern is shown at --step 1/{}; give a --step for another pace",
                              kFramesEach));
    request.film.step = Generations(1, kFramesEach);
    return request;
}

/// Steps an engine through a film, and draws its frames.
class VolumeFrames {
public:
    /// The engine is at the first frame.
    VolumeFrames(VolumeEngine& engine, const VolumeExportRequest& request, gl::Context& context,
                 const Limits& limits)
        : engine_(engine),
          film_(request.film),
          clock_(film_.clock()),
          start_(engine.generation()),
          shot_(engine, request, limits.atProgress(0)),
          renderer_(context),
          captionText_(LabelText::withFields(film_.lettering.caption)),
          caption_(film_.sizeOfAnyShape(), film_.view.look.theme) {
        constexpr int kGrowth = 10;
        Figures likely = figures();
        if (film_.frameCount() > 1) likely.population *= kGrowth;
        likely.generation += wholePart(clock_(film_.frameCount() - 1));
        caption_.makeRoomFor(captionText_.filledIn(likely, 0));
        for (const std::string& notice : caption_.notices()) limits.notify(notice);
    }

    /// Frames come in the order of time.
    [[nodiscard]] Picture draw(std::int64_t frame, const Limits& limits) {
        constexpr int kSamplesInFilm = 8;
        // A caption's layout depends on all the frames before.
        for (; !film_.lettering.caption.empty() && nextCaption_ < frame; ++nextCaption_) {
            goTo(nextCaption_, limits);
            caption_.pass(captionText_.filledIn(figures(), 0));
        }
        nextCaption_ = frame + 1;

        goTo(frame, limits);
        if (drawnGeneration_ != engine_.generation()) {
            renderer_.update(engine_, shot_.regionAt(frame).value_or(engine_.statistics().bounds), limits);
            drawnGeneration_ = engine_.generation();
        }
        const int samples = film_.frameCount() > 1 ? kSamplesInFilm : VolumeQuality::kBestSamples;
        Picture picture = renderer_.drawPicture(shot_.viewAt(frame), film_.sizeOfAnyShape(), samples, limits);
        caption_.draw(picture, captionText_.filledIn(figures(), 0));
        return picture;
    }

    [[nodiscard]] std::uint64_t memoryUsed() const { return engine_.memoryUsed() + renderer_.memoryUsed(); }

private:
    void goTo(std::int64_t frame, const Limits& limits) {
        engine_.run(start_ + wholePart(clock_(frame)) - engine_.generation(), limits);
    }
    [[nodiscard]] Figures figures() const { return {engine_.generation(), engine_.statistics().population}; }

    VolumeEngine& engine_;
    const ExportRequest& film_;
    std::function<Generations(std::int64_t)> clock_;
    BigInt start_;
    VolumeShot shot_;
    VolumeRenderer renderer_;
    std::optional<BigInt> drawnGeneration_;
    LabelText captionText_;
    Caption caption_;
    std::int64_t nextCaption_ = 0;
};

}  // namespace

Picture drawVolumeStill(VolumeEngine& engine, const VolumeExportRequest& request, gl::Context& context,
                        const Limits& limits) {
    const Limits ofCells = besidePictures(engine, request.film, limits);
    engine.run(request.film.before, limits);
    return VolumeFrames(engine, request, context, ofCells).draw(0, ofCells);
}

ExportResult exportVolume(VolumeEngine& engine, const VolumeExportRequest& request, gl::Context& context,
                          const Limits& limits) {
    const ExportRequest& film = request.film;
    const Extent size = film.sizeOfAnyShape();
    const std::int64_t all = film.frameCount();
    const FrameRange numbers = film.numbersAmong(all);
    const FrameRange drawn = film.framesToDraw(all);

    const Limits ofCells = besidePictures(engine, film, limits);
    checkRoomToEncode(film.destination, size, ofCells.memory);
    static_cast<void>(context.device());  // starts OpenGL, or fails before any long work
    engine.run(film.before, limits.atProgress(0));

    if (request.isStack && request.orbit == 0 && all > 1)
        limits.notify("a stack stands still, so all its frames are the same; try --orbit 360");
    const VolumeExportRequest paced = slowedIfSmall(request, engine, ofCells.atProgress(0));
    VolumeFrames frames(engine, paced, context, ofCells);
    FrameWriter writer(film.destination, size, film.encoding, numbers, ofCells,
                       film.only ? Portion::Part : Portion::Whole);
    const Limits whileDrawing = writer.whileAdding(ofCells);
    try {
        for (std::int64_t frame = drawn.first; frame <= drawn.last; ++frame) {
            const double done = shareOf(frame - drawn.first, drawn.count());
            Picture picture = frames.draw(frame, whileDrawing.atProgress(done));
            writer.add(std::move(picture), frames.memoryUsed());
        }
    } catch (const Interrupted&) {
        static_cast<void>(writer.finish());
        throw;
    } catch (const TooLarge& limit) {  // the pattern has grown
        if (writer.frames() == 0) throw;
        static_cast<void>(writer.finish());
        throw LimitReached("{}; {} has {} of the {} frames", limit.what(), film.destination.name,
                           writer.frames(), numbers.count());
    }
    return {numbers.count(), size, writer.finish()};
}

}  // namespace vida
