#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "export/export_frames.h"
#include "options/export_encoding.h"
#include "options/export_files.h"
#include "options/export_lettering.h"
#include "options/export_request.h"
#include "options/export_script.h"
#include "platform/memory.h"
#include "render/drawing_proof.h"

namespace vida {
namespace {

constexpr auto kFileOptions = std::to_array<Option>({
    {"-o", "FILE", "x.png, frames/%05d.png, x.gif, x.mp4, x.webm, x.svg, or - for a stream"},
});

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

Notices followScript(const Arguments& arguments, Simulation& simulation, ExportRequest& request) {
    ProgressBar bar;
    const auto show = [&](Progress /*done*/) { bar.show(0, [] { return "looking ahead"; }); };
    return applyScript(arguments, simulation, request, simulation.factory().limits().alsoWatchedBy(show));
}

}  // namespace

Syntax exportSyntax() {
    return {"vida export",
            "Make pictures and animations, without a window.",
            true,
            {{"Output", kFileOptions},
             {"Output", encodingOptions()},
             {"Time", timeOptions()},
             {"Camera", cameraOptions()},
             {"Text", letteringOptions()},
             {"Look", viewOptions()},
             {"Board", boardOptions()},
             {"Machine", machineOptions()}},
            "Examples:\n"
            "  vida export gosper-gun --loop --cell-size 12 --grid -o gun.gif\n"
            "  vida export acorn --frames 600 --step 8 --cell-size 16 --zoom-to 0.5 -o zoom.mp4\n"
            "  vida export glider --step 1/12 --frames 96 --grid --label '1,-2,A glider' -o lesson.gif\n"
            "  vida export acorn --fit --step 4 --frames 1300 -o acorn.webm\n"
            "  vida export pulsar --theme paper --grid -o figure.svg"};
}

void exportCommand(const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    ExportRequest request = readRequest(arguments, interruptibleLimits(readMachine(arguments)));
    if (!arguments.has("--script")) checkRequest(request);
    requireCells(setup);
    const MachineOptions options = readMachine(arguments);
    checkExportFiles(request, inputsOf(arguments));
    Machine machine(options);
    startDrawing(machine.context, options);

    keepLargeBuffersMapped();
    LoadedSimulation loaded =
        load(machine.engines, setup,
             Workload::batch(request.before + wholePart(request.clock()(request.frameCount() - 1))));
    Simulation& simulation = loaded.simulation;
    printNotices(loaded.notices);
    printNotices(followScript(arguments, simulation, request));
    fitRequestTo(simulation, request);
    if (arguments.has("--script")) checkExportFiles(request, inputsOf(arguments));  // it may have more frames
    if (setup.soup && arguments.text("--seed") == "random")
        printNotice(fmt::format("the seed is {}", setup.soup->seed));
    const auto label = [&] { return "generation " + withCommas(simulation.generation()); };
    const auto shownOn = [&](ProgressBar& bar) {
        return machine.engines.limits().alsoWatchedBy(
            [&](Progress done) { bar.show(done.value_or(0), label); });
    };
    {
        ProgressBar bar;
        simulation.runTo(simulation.generation() + request.generationsToWarmUp(), shownOn(bar));
    }
    ProgressBar bar;
    const ExportResult result = exportFrames(simulation, request, machine.context, shownOn(bar));
    bar.clear();
    printNotices(result.notices);
    const bool isStream = request.destination.kind == Destination::Kind::Stream;
    const std::string name = isStream ? "standard output" : request.destination.name;
    const std::string report = fmt::format("{}: {} frame{} of {}x{} ({} engine)\n", name, result.frames,
                                           result.frames == 1 ? "" : "s", result.size.width,
                                           result.size.height, simulation.engine().name());
    if (isStream || namesStandardOutput(name)) return writeToStandardError(report);
    printResult(report);
}

}  // namespace vida
