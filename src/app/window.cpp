#include "window/window.h"

#include "app/window_commands.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "options/volume_export_request.h"
#include "options/volume_options.h"
#include "platform/folders.h"
#include "platform/memory.h"
#include "platform/process.h"

namespace vida {
namespace {

constexpr auto kWindowOptions = std::to_array<Option>({
    {"--play", "", "Start running at once"},
    {"--step", "K", "Generations a frame (default: 1)"},
    {"-o", "FILE", "Where Ctrl+S saves, such as drawing.rle"},
    kViewOption,
    {"--stack", "N", "Show N generations of a flat pattern as a solid, with time upward"},
});

/// The words of the command line that gave the cells, with the seed that was drawn for them.
std::optional<Source> sourceOf(const Arguments& arguments, const Setup& setup) {
    if (!setup.pattern && !setup.text && !setup.soup) return std::nullopt;
    Source::Words words;
    for (const Option& option : boardOptions()) {
        if (!arguments.has(option.names) || option.names == "--seed") continue;
        for (const std::string& value : arguments.texts(option.names)) {
            words.emplace_back(option.names);
            if (!option.placeholder.empty()) words.push_back(value);
        }
    }
    if (setup.soup) words.insert(words.end(), {"--seed", std::to_string(setup.soup->seed)});
    return Source(setup.pattern, std::move(words));
}

}  // namespace

Syntax windowSyntax() {
    return {.name = "vida",
            .summary =
                "Conway's Game of Life on the GPU. With no command it opens a window: click or drag to draw, "
                "press Enter to run, turn the wheel to zoom, and press H for the rest.",
            .takesPattern = true,
            .groups = {{"Board", boardOptions()},
                       {"Look", viewOptions()},
                       {"Three dimensions", kWindowOptions},
                       {"Machine", machineOptions()}},
            .examples =
                "  vida                                      # a running galaxy\n"
                "  vida --board 64                           # an empty board to draw on\n"
                "  vida gosper-gun --play                    # a built-in pattern\n"
                "  vida --board 16384 --random 0.35 --play   # a very large board\n"
                "  vida export gosper-gun --loop -o gun.gif  # an animation\n"
                "  vida --board 256x256x256 --rule clouds --random 0.5 --play  # in 3D\n",
            .notes =
                "Commands, each with its own --help:\n"
                "  export     Make pictures and animations\n"
                "  run        Step without a window; report, print or save\n"
                "  patterns   List the built-in patterns\n"
                "  watch      Run a pattern in the terminal\n"
                "  identify   Say what becomes of a pattern\n"
                "  census     Settle many soups, and count what they leave\n"
                "  bench      Measure the engines on this machine\n"
                "  info       Show the devices and their limits\n",
            .common = "--board --random --play --step --rule --theme -o"};
}

void windowCommand(const Arguments& arguments) {
    if (arguments.has("--stack")) return followHandovers(arguments, runStackWindow(arguments));
    refuseVolumeCamera(arguments);
    followHandovers(arguments, runFlatWindow(arguments));
}

void windowVolumeCommand(const Arguments& arguments) {
    followHandovers(arguments, runVolumeWindow(arguments));
}

void prepareForWindow(MachineOptions& machine) {
    if (std::exchange(machine.device, {}))
        printNotice("--device has no effect on the window, which uses the GPU of its display");
    keepLargeBuffersMapped();
    closeOwnConsole();
}

std::optional<std::filesystem::path> settingsFileOfUser() {
    const auto folder = configFolder();
    return folder ? std::optional(*folder / "settings.json") : std::nullopt;
}

std::optional<std::string> runFlatWindow(const Arguments& arguments) {
    WindowOptions options{readSetup(arguments, true), readMachine(arguments), readViewOptions(arguments)};
    options.source = sourceOf(arguments, options.setup);
    options.showcase = arguments.empty();
    options.play = arguments.empty() || arguments.has("--play");
    options.namesTheme = namesTheme(arguments);
    options.step = arguments.count("--step", 1);
    options.output = arguments.text("-o");
    options.report = printNotice;
    options.settingsFile = settingsFileOfUser();
    if (options.output) {
        checkPatternExtension(*options.output);
        checkWritable(*options.output);
    }
    prepareForWindow(options.machine);
    Window window(options, interruptibleLimits(options.machine));
    return runUntilClosed(window);
}

}  // namespace vida
