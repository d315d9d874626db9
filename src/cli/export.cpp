#include "cli/commands.h"
#include "cli/console.h"
#include "cli/export_job.h"
#include "export/export_frames.h"
#include "options/export_encoding.h"
#include "options/export_files.h"
#include "options/export_lettering.h"
#include "options/export_request.h"
#include "options/export_script.h"
#include "options/volume_export_request.h"
#include "platform/memory.h"

namespace vida {
namespace {

constexpr auto kFileOptions = std::to_array<Option>({
    {"-o", "FILE",
     "What to write: x.gif, x.mp4, x.webm, frames/%05d.png, one picture as x.png or x.svg, or - for a stream"},
});

Notices followScript(const Arguments& arguments, Simulation& simulation, ExportRequest& request) {
    ProgressBar bar;
    const auto show = [&](Progress /*done*/) { bar.show(0, [] { return "looking ahead"; }); };
    return applyScript(arguments, simulation, request, simulation.factory().limits().alsoWatchedBy(show));
}

}  // namespace

Syntax exportSyntax() {
    return {
        .name = "vida export",
        .summary = "Make pictures and animations, without a window. The name after -o chooses the format.",
        .takesPattern = true,
        .groups = {{"Output", kFileOptions},
                   {"Time", timeOptions()},
                   {"Camera", cameraOptions()},
                   {"Look", viewOptions()},
                   {"Text", letteringOptions()},
                   {"Encoding", encodingOptions()},
                   {"Three dimensions", volumeExportOptions()},
                   {"Board", boardOptions()},
                   {"Machine", machineOptions()}},
        .examples =
            "  vida export gosper-gun --loop --cell-size 12 --grid -o gun.gif\n"
            "  vida export acorn --fit --step 4 --frames 1300 -o acorn.webm\n"
            "  vida export --board 4096 --random 0.35 --frames 300 -o soup.mp4\n"
            "  vida export acorn --frames 600 --step 8 --cell-size 16 --zoom-to 0.5 -o z.mp4\n"
            "  vida export glider --step 1/12 --frames 96 --label '1,-2,A glider' -o slow.gif\n"
            "  vida export pulsar --theme paper --grid -o figure.svg\n"
            "  vida export bays-glider --orbit 360 --frames 120 -o glider.gif\n"
            "  vida export gosper-gun --stack 240 --orbit 90 -o spacetime.mp4\n",
        .common =
            "-o --frames --loop --step -n --fps --size --cell-size --fit --theme --grid --board --random"};
}

void exportCommand(const Arguments& arguments) {
    if (arguments.has("--stack")) return exportStackCommand(arguments);
    const Setup setup = readSetup(arguments);
    ExportRequest request = readRequest(arguments, interruptibleLimits(readMachine(arguments)));
    if (!arguments.has("--script")) checkRequest(request);
    requireCells(setup);
    const MachineOptions options = readMachine(arguments);
    checkExportFiles(request, inputsOfExport(arguments));
    Machine machine(options);
    startDrawing(machine.context, options);

    keepLargeBuffersMapped();
    LoadedSimulation loaded = load(machine.engines, setup, Workload::batch(request.generationsToLastFrame()));
    refuseVolumeCamera(arguments);  // only now is the pattern known to be flat
    Simulation& simulation = loaded.simulation;
    printNotices(loaded.notices);
    printNotices(followScript(arguments, simulation, request));
    fitRequestTo(simulation, request);
    if (arguments.has("--script"))
        checkExportFiles(request, inputsOfExport(arguments));  // it may have more frames
    if (setup.soup) tellSeedIfRandom(arguments, setup.soup->seed);
    {
        ProgressBar bar;
        simulation.runTo(simulation.generation() + request.generationsToWarmUp(),
                         bar.watching(simulation, machine.engines.limits()));
    }
    ProgressBar bar;
    const ExportResult result = exportFrames(simulation, request, machine.context,
                                             bar.watching(simulation, machine.engines.limits()));
    bar.clear();
    reportExport(result, request.destination, simulation.engine().name());
}

}  // namespace vida
