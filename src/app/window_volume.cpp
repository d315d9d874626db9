#include "app/window_commands.h"
#include "cli/machine.h"
#include "formats/output.h"
#include "options/volume_export_request.h"
#include "options/volume_options.h"
#include "volume/formats/files.h"
#include "window/volume/volume_window.h"

namespace vida {
namespace {

/// All but the cells.
VolumeWindowOptions readVolumeWindowOptions(const Arguments& arguments) {
    refuseInVolume(arguments, {"--cell-size"});
    refuseFlatLook(arguments);
    const ViewOptions view = readViewOptions(arguments);
    VolumeWindowOptions options{
        .machine = readMachine(arguments),
        .look = {.camera = {.angles = readViewAngles(arguments)}, .theme = view.look.theme},
        .namesTheme = namesTheme(arguments),
        .size = view.size,
        .play = arguments.has("--play"),
        .step = arguments.count("--step", 1),
        .output = arguments.text("-o"),
        .settingsFile = settingsFileOfUser(),
        .report = printNotice};
    if (options.output) {
        checkVolumeExtension(*options.output);
        checkWritable(*options.output);
    }
    return options;
}

std::optional<std::string> showVolume(VolumeWindowOptions options) {
    prepareForWindow(options.machine);
    VolumeWindow window(options, interruptibleLimits(options.machine));
    return runUntilClosed(window);
}

/// Any context that it needs has ended before the window brings its own.
LoadedVolume loadStack(const Setup& setup, const StackRequest& request, const MachineOptions& options) {
    const Machine machine(options);
    LoadedSimulation flat = load(machine.engines, setup, Workload::batch(request.layers * request.step));
    ProgressBar bar;
    const Limits limits = bar.watching(flat.simulation, machine.engines.limits());
    return {.engine = stackOf(flat.simulation, request, limits), .notices = flat.notices};
}

}  // namespace

std::optional<std::string> runVolumeWindow(const Arguments& arguments,
                                           const std::vector<std::string>& ruleFolders) {
    refuseStack(arguments);
    VolumeWindowOptions options = readVolumeWindowOptions(arguments);
    options.setup = readVolumeSetup(arguments, true);
    options.ruleFolders.assign(ruleFolders.begin(), ruleFolders.end());
    return showVolume(std::move(options));
}

std::optional<std::string> runStackWindow(const Arguments& arguments) {
    arguments.exclude("--stack", {"--play"});
    const Setup setup = readSetup(arguments, true);
    requireCells(setup);
    VolumeWindowOptions options = readVolumeWindowOptions(arguments);
    const int layers = readStackLayers(arguments);
    const StackRequest request{layers, options.step.value_or(1), readRegion(arguments)};
    LoadedVolume stack = loadStack(setup, request, options.machine);

    options.setup.pattern = setup.pattern.value_or("-");  // only for its name
    options.loader = [&](const VolumeFactory& /*factory*/) { return std::move(stack); };
    options.isStack = true;
    options.ruleFolders = setup.ruleFolders;
    options.step.reset();
    options.machine.engine.reset();  // it was the flat pattern's
    return showVolume(std::move(options));
}

}  // namespace vida
