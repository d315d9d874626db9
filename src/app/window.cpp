#include "window/window.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "platform/files.h"
#include "platform/memory.h"

namespace vida {
namespace {

constexpr auto kWindowOptions = std::to_array<Option>({
    {"--play", "", "Start running"},
    {"--step", "K", "Generations a frame"},
    {"-o", "FILE", "Where Ctrl+S saves"},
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
    return {
        "vida",
        "Conway's Game of Life on the GPU. With no command it opens a window; press H there for the keys.",
        true,
        {{"Window", kWindowOptions},
         {"Look", viewOptions()},
         {"Board", boardOptions()},
         {"Machine", machineOptions()}},
        "Commands, each with its own --help:\n"
        "  watch      Run a pattern in the terminal\n"
        "  run        Step without a window; report, print or save\n"
        "  export     Make pictures and animations\n"
        "  identify   Say what becomes of a pattern\n"
        "  census     Settle many soups, and count what they leave\n"
        "  patterns   List the built-in patterns\n"
        "  bench      Measure the engines on this machine\n"
        "  info       Show the devices and their limits\n"
        "\nExamples:\n"
        "  vida\n"
        "  vida gosper-gun --play\n"
        "  vida --board 16384 --random 0.35 --play\n"
        "  vida run acorn -n 5206 -o acorn.rle\n"
        "  vida export gosper-gun --loop -o gun.gif"};
}

void windowCommand(const Arguments& arguments) {
    WindowOptions options{readSetup(arguments, true), readMachine(arguments), readViewOptions(arguments)};
    options.source = sourceOf(arguments, options.setup);
    options.showcase = arguments.empty();
    options.play = arguments.empty() || arguments.has("--play");
    options.namesTheme = arguments.has("--theme") || arguments.has("--colors");
    options.step = arguments.count("--step", 1);
    options.output = arguments.text("-o");
    options.report = printNotice;
    if (const auto folder = configFolder()) options.settingsFile = *folder / "settings.json";
    if (options.output) {
        checkPatternExtension(*options.output);
        checkWritable(*options.output);
    }
    if (std::exchange(options.machine.device, {}))
        printNotice("--device has no effect on the window, which uses the GPU of its display");
    keepLargeBuffersMapped();
    Window window(options, interruptibleLimits(options.machine));
    waitOnInterrupts();  // for the autosave
    try {
        window.run();
    } catch (const DeviceLost&) {
        throw Failure("the GPU was reset; {}", window.workspace().rescue());
    }
}

}  // namespace vida
