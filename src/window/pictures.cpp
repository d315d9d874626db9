#include "window/pictures.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "export/png.h"
#include "platform/paths.h"
#include "render/annotation_painter.h"
#include "render/state_colours.h"
#include "window/export_command.h"

namespace vida {
namespace {

/// Of the generations that were run, those that the request would look at before its first frame.
BigInt generationsToWarm(ExportRequest request, const History::Run& run) {
    request.before = run.generations;
    return request.warmUp() * request.warmUpStep();
}

/// The deepest that exists, on the way to an export's first file.
std::filesystem::path folderBeside(const Destination& destination) {
    const bool isNumbered = destination.kind == Destination::Kind::PngFrames;
    std::filesystem::path folder =
        std::filesystem::path(isNumbered ? destination.frames.before : destination.name).parent_path();
    std::error_code ignored;
    while (folder.has_relative_path() && !std::filesystem::is_directory(folder, ignored))
        folder = folder.parent_path();
    return folder;
}

}  // namespace

View Pictures::presentView(const SessionState& session) {
    const ScorePlace place = session.scorePlace();
    View view;
    context_.call([&] {
        director_.moveTo(place);
        view = board_.navigator.view();
    });
    return view;
}

Picture Pictures::take(SessionState& session, const View& view) {
    const auto cells = session.countPresent(Renderer::requestFor(view));
    Picture picture;
    PlacedAnnotations annotations;
    context_.call([&] {
        picture = board_.pictureOf(cells, view);
        annotations = director_.annotations(view);
    });
    paintAnnotations(picture, annotations, session.limits());
    return picture;
}

void Pictures::saveSnapshot(SessionState& session, const View& view) {
    const std::filesystem::path path = unusedName(session.stem(), ".png");
    savePng(path, take(session, view), false);
    session.tell("saved " + path.string());
}

void Pictures::exportFrames(SessionState& session, ExportRequest request) {
    request.destination.check();
    request.view.look = lookUnder(session.ruleAndGrid().rule, request.view.look);
    const History::Run run = session.lastRun();
    const BigInt past = generationsToWarm(request, run);
    request.before = run.isQuickToReplay ? past : 0;

    const std::string& name = request.destination.name;
    Notices report{"saved " + name};
    if (request.before != past && request.view.look.ages())
        report.emplace_back("it starts with no trails, since going back for them would take long");
    session.withCopy(request.before, [&](Simulation& copy) {
        try {
            const ExportResult result = vida::exportFrames(copy, request, context_, copy.factory().limits());
            report.insert(report.end(), result.notices.begin(), result.notices.end());
        } catch (const Interrupted&) {
            report = {fmt::format("stopped; any frames so far are in {}", name)};
        }
    });
    session.tell(fmt::format("{}", fmt::join(report, "; ")));
}

Pictures::Recipe Pictures::recipeFor(SessionState& session, ExportRequest request) {
    const History::Run run = session.lastRun();
    if (const auto words = run.source ? run.source->words() : std::nullopt) {
        request.before = run.generations;
        return {commandFor(request, *words)};
    }
    request.before = run.isQuickToReplay ? generationsToWarm(request, run) : 0;
    std::filesystem::path file;
    session.withCopy(request.before, [&](Simulation& copy) {
        const std::filesystem::path stem = folderBeside(request.destination) / (session.stem() + "-cells");
        file = unusedName(stem.string(), copy.isOnHashLife() ? ".mc" : ".rle");
        static_cast<void>(copy.save(file, session.limits()));
    });
    const Source::Words words{absolutePath(file).string()};
    return {commandFor(request, words), file.string()};
}

}  // namespace vida
