#include "volume/export/export_volume.h"

#include "cli/commands.h"
#include "cli/export_job.h"
#include "options/export_files.h"
#include "options/volume_export_request.h"
#include "options/volume_options.h"

namespace vida {
namespace {

void exportSolid(VolumeEngine& engine, const VolumeExportRequest& request, Machine& machine,
                 std::string_view engineName) {
    ProgressBar bar;
    const ExportResult result =
        exportVolume(engine, request, machine.context, bar.watching(engine, machine.volumes.limits()));
    bar.clear();
    reportExport(result, request.film.destination, engineName);
}

/// With the name of the engine that stepped it. The flat cells are gone by the time that it is drawn.
std::pair<std::unique_ptr<VolumeEngine>, std::string> buildStack(const Setup& setup,
                                                                 const StackExportRequest& request,
                                                                 const Machine& machine) {
    const BigInt generations = request.before + request.stack.layers * request.stack.step;
    LoadedSimulation loaded = load(machine.engines, setup, Workload::batch(generations));
    printNotices(loaded.notices);
    Simulation& simulation = loaded.simulation;

    ProgressBar bar;
    const Limits limits = bar.watching(simulation, machine.engines.limits());
    simulation.runTo(simulation.generation() + request.before, limits);
    std::unique_ptr<VolumeEngine> stack = stackOf(simulation, request.stack, limits);
    return {std::move(stack), std::string(simulation.engine().name())};
}

}  // namespace

void exportVolumeCommand(const Arguments& arguments) {
    const VolumeSetup setup = readVolumeSetup(arguments);
    const VolumeExportRequest request = readVolumeExportRequest(arguments);
    requireCells(setup);
    const MachineOptions options = readMachine(arguments);
    const ExportRequest& film = request.film;
    checkExportFiles(film, inputsOfExport(arguments));
    Machine machine(options);
    startDrawing(machine.context, options);

    const LoadedVolume loaded = load(machine.volumes, setup, Workload::batch(film.generationsToLastFrame()));
    printNotices(loaded.notices);
    if (setup.soup) tellSeedIfRandom(arguments, setup.soup->seed);
    exportSolid(*loaded.engine, request, machine, loaded.engine->name());
}

void exportStackCommand(const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const StackExportRequest request = readStackExportRequest(arguments);
    requireCells(setup);
    const MachineOptions options = readMachine(arguments);
    checkExportFiles(request.picture.film, inputsOfExport(arguments));
    Machine machine(options);
    startDrawing(machine.context, options);

    if (setup.soup) tellSeedIfRandom(arguments, setup.soup->seed);
    const auto [stack, engineName] = buildStack(setup, request, machine);
    exportSolid(*stack, request.picture, machine, engineName);
}

}  // namespace vida
