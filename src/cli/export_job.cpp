#include "cli/export_job.h"

#include "core/errors.h"
#include "platform/files.h"
#include "platform/output_file.h"
#include "render/drawing_proof.h"

namespace vida {

std::vector<NamedFile> inputsOfExport(const Arguments& arguments) {
    std::vector<NamedFile> inputs;
    const auto pattern = arguments.text("PATTERN");
    if (pattern && pattern != "-") inputs.push_back({"the pattern", *pattern});
    if (const auto camera = arguments.text("--camera")) inputs.push_back({"--camera", *camera});
    return inputs;
}

void startDrawing(gl::HeadlessContext& context, const MachineOptions& options) {
    try {
        proveDrawing(context);
    } catch (const DeviceFault& fault) {
        if (!context.device().hardware || !gl::mayHaveSoftwareDevice()) throw;
        if (options.asksForGpu()) throw DeviceFault("{}; try without --engine and --device", fault.what());
        context.moveToSoftware();
        proveDrawing(context);
        printNotice(fmt::format("{}; going on with the CPU", fault.what()));
    }
}

void tellSeedIfRandom(const Arguments& arguments, std::uint64_t seed) {
    if (arguments.text("--seed") == "random") printNotice(fmt::format("the seed is {}", seed));
}

void reportExport(const ExportResult& result, const Destination& destination, std::string_view engine) {
    printNotices(result.notices);
    const bool isStream = destination.kind == Destination::Kind::Stream;
    const std::string name = isStream ? "standard output" : destination.name;
    const std::string report =
        fmt::format("{}: {} frame{} of {}x{} ({} engine)\n", name, result.frames,
                    result.frames == 1 ? "" : "s", result.size.width, result.size.height, engine);
    if (isStream || namesStandardOutput(name)) return writeToStandardError(report);
    printResult(report);
}

}  // namespace vida
