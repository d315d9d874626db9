#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/export_encoding.h"
#include "cli/export_files.h"
#include "cli/export_lettering.h"
#include "cli/export_script.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "export/camera_file.h"
#include "export/export_frames.h"
#include "platform/memory.h"
#include "render/drawing_proof.h"

namespace vida {
namespace {

using Kind = Destination::Kind;

constexpr std::int64_t kMostFrames = 10'000'000;

constexpr auto kExportOptions = std::to_array<Option>({
    {"-o", "FILE", "x.png, frames/%05d.png, x.gif, x.mp4 or x.webm"},
    {"-n", "N", "Generations before the first frame"},
    {"--frames", "N", "How many (default: 120)"},
    {"--step", "K", "Generations a frame (default: 1)"},
    {"--loop", "", "Write exactly one period of what is in view"},
    {"--follow", "", "Move the camera with the pattern"},
    {"--zoom-to", "PIXELS", "The cell size of the last frame"},
    {"--camera", "FILE", "Keyframes, a line each: frame x y zoom [generation]"},
});

ExportRequest readRequest(const Arguments& arguments) {
    arguments.exclude("--loop", {"--frames", "--zoom-to", "--camera"});
    arguments.exclude("--camera", {"--follow", "--zoom-to", "--region", "--cell-size"});
    const auto output = arguments.text("-o");
    if (!output)
        throw InputError("export needs -o FILE, such as x.png, frames/%05d.png, x.gif, x.mp4 or x.webm");

    ExportRequest request{Destination::parse(*output), readViewOptions(arguments)};
    request.frames = arguments.integer("--frames", 1, kMostFrames);
    request.step = arguments.count("--step").value_or(1);
    request.encoding = readEncoding(arguments, request.destination);
    request.before = arguments.count("-n").value_or(0);
    request.loop = arguments.has("--loop");
    request.follow = arguments.has("--follow");
    request.zoomTo = arguments.zoom("--zoom-to");
    request.lettering = readLettering(arguments);
    if (const auto file = arguments.text("--camera"))
        request.keyframes =
            readKeyframes(Input::fromFile(*file), interruptibleLimits(readMachine(arguments)));
    if (!request.keyframes.empty() && request.keyframes[0].generation && arguments.has("--step")) {
        throw InputError("--step does not go with a camera file that gives generations; leave one out");
    }
    if (request.loop && request.step == 0) arguments.refuse("--step", "at least 1 with --loop");
    if (request.destination.kind == Kind::Png && (request.frames > 1 || request.loop || request.zoomTo)) {
        throw InputError(
            "{} holds one picture; for several, number the name as in frames/%05d.png, or use .gif or .mp4",
            *output);
    }
    if (request.warmUp() > kMostFrames) {
        throw InputError(
            "--trail forever looks at every frame since the start, and there are over {}; try a higher --step, or a number of frames",
            withCommas(kMostFrames));
    }
    return request;
}

std::vector<NamedFile> inputsOf(const Arguments& arguments) {
    std::vector<NamedFile> inputs;
    const auto pattern = arguments.text("PATTERN");
    if (pattern && pattern != "-") inputs.push_back({"the pattern", *pattern});
    if (const auto camera = arguments.text("--camera")) inputs.push_back({"--camera", *camera});
    return inputs;
}

/// Fails now, if it must, and not after the first long run.
void startDrawing(gl::HeadlessContext& context, const MachineOptions& options) {
    try {
        proveDrawing(context);
    } catch (const DeviceFault& fault) {
        if (!context.device().hardware) throw;
        if (options.asksForGpu()) throw DeviceFault("{}; try without --engine and --device", fault.what());
        context.moveToSoftware();
        proveDrawing(context);
        printNotice(fmt::format("{}; going on with the CPU", fault.what()));
    }
}

}  // namespace

Syntax exportSyntax() {
    return {"vida export",
            "Make pictures and animations, without a window.",
            true,
            {{"Export", kExportOptions},
             {"Output", encodingOptions()},
             {"Text", letteringOptions()},
             {"Look", viewOptions()},
             {"Board", boardOptions()},
             {"Machine", machineOptions()}},
            "Examples:\n"
            "  vida export gosper-gun --loop --cell-size 12 --grid -o gun.gif\n"
            "  vida export acorn --frames 600 --step 8 --cell-size 16 --zoom-to 0.5 -o zoom.mp4\n"
            "  vida export lwss --follow --frames 120 -o ship.webm"};
}

void exportCommand(const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    ExportRequest request = readRequest(arguments);
    requireCells(setup);
    const MachineOptions options = readMachine(arguments);
    checkExportFiles(request, inputsOf(arguments));
    Machine machine(options);
    startDrawing(machine.context, options);

    keepLargeBuffersMapped();
    LoadedSimulation loaded =
        load(machine.engines, setup,
             Workload::batch(request.before + wholePart(request.step * request.frameCount())));
    Simulation& simulation = loaded.simulation;
    printNotices(loaded.notices);
    printNotices(applyScript(arguments, simulation, request));
    if (setup.soup && arguments.text("--seed") == "random")
        printNotice(fmt::format("the seed is {}", setup.soup->seed));
    if (const auto size = request.sizeOn(simulation.ruleAndGrid().topology))
        checkPictureFits(simulation, request, *size, machine.engines.limits());  // before any stepping
    const auto label = [&] { return "generation " + withCommas(simulation.generation()); };
    const auto shownOn = [&](ProgressBar& bar) {
        return machine.engines.limits().alsoWatchedBy(
            [&](Progress done) { bar.show(done.value_or(0), label); });
    };
    {
        ProgressBar bar;
        simulation.runTo(simulation.generation() + request.before - request.warmUp() * request.warmUpStep(),
                         shownOn(bar));
    }
    ProgressBar bar;
    const ExportResult result = exportFrames(simulation, request, machine.context, shownOn(bar));
    bar.clear();
    printNotices(result.notices);
    const std::string report = fmt::format("{}: {} frame{} of {}x{} ({} engine)\n", request.destination.name,
                                           result.frames, result.frames == 1 ? "" : "s", result.size.width,
                                           result.size.height, simulation.engine().name());
    if (namesStandardOutput(request.destination.name)) return writeToStandardError(report);
    printResult(report);
}

}  // namespace vida
