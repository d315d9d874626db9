#include "cli/commands.h"
#include "cli/machine.h"
#include "core/text.h"
#include "terminal/watch_loop.h"

namespace vida {
namespace {

constexpr auto kWatchOptions = std::to_array<Option>({
    {"--step", "K", "Generations a frame, at 60 frames a second (default: 15 generations a second)"},
});

/// Those of the window that mean something in a terminal.
std::span<const Option> terminalViewOptions() {
    static const std::vector<Option> kOptions = [] {
        const auto shared = words("--region --cell-size --theme --colours,--colors --trail --exposure");
        std::vector<Option> options;
        for (const Option& option : viewOptions()) {
            if (std::ranges::count(shared, option.names) != 0) options.push_back(option);
        }
        return options;
    }();
    return kOptions;
}

bool isPlainSoup(const Arguments& arguments) {
    return !arguments.has("PATTERN") && !arguments.has("--text");
}

/// Whether it is a soup that nothing gives a size.
bool fillsTerminal(const Arguments& arguments) {
    const bool hasGrid = contains(arguments.text("--rule").value_or(""), ":");
    return isPlainSoup(arguments) && !arguments.has("--board") && !arguments.has("--soup") && !hasGrid;
}

/// With no pattern or text, it is a soup.
Setup readWatchSetup(const Arguments& arguments, Extent pixels) {
    constexpr const char* kUsualDensity = "0.3";
    if (!isPlainSoup(arguments)) return readSetup(arguments, true);
    Arguments::Values values{{"--random", {kUsualDensity}}};
    const char* size =
        arguments.text("--engine") == "hashlife" ? "--soup" : "--board";  // it has only the plane
    if (fillsTerminal(arguments)) values[size] = {fmt::format("{}x{}", pixels.width, pixels.height)};
    for (const Option& option : boardOptions()) {
        if (arguments.has(option.names)) values[std::string(option.names)] = arguments.texts(option.names);
    }
    return readSetup(Arguments(std::move(values)), true);
}

Speed readWatchSpeed(const Arguments& arguments) {
    constexpr int kUsualStepsPerSecond = 15;
    const std::optional<BigInt> step = arguments.count("--step", 1);
    return step ? Speed{*step} : Speed{1, kUsualStepsPerSecond};
}

}  // namespace

Syntax watchSyntax() {
    return {
        .name = "vida watch",
        .summary =
            "Run a pattern in the terminal, or with none, random cells. Press h there for the keys, and q to quit.",
        .takesPattern = true,
        .groups = {{"Speed", kWatchOptions},
                   {"Look", terminalViewOptions()},
                   {"Board", boardOptions()},
                   {"Machine", machineOptions()}},
        .examples =
            "  vida watch\n"
            "  vida watch gosper-gun\n"
            "  vida watch --rule /2/3 --theme ember\n"
            "  vida watch --board 4096 --random 0.35 --step 8\n",
        .notes =
            "A pixel is half a character. Colours are exact if COLORTERM is truecolor, and\n"
            "off if NO_COLOR is set.\n",
        .common = "--board --random --step --rule --theme"};
}

void watchCommand(const Arguments& arguments) {
    const Speed speed = readWatchSpeed(arguments);
    const MachineOptions machine = readMachine(arguments);
    ViewOptions view = readViewOptions(arguments);
    if (fillsTerminal(arguments) && !view.region && !view.cellSize) view.cellSize = 1;

    Terminal terminal;
    const Setup setup = readWatchSetup(arguments, Viewer::pixelsIn(terminal.size()));
    // A notice on standard error would land in the picture.
    NoticeBox notices;
    Limits limits = interruptibleLimits(machine);
    limits.listener = [&](const std::string& text) { notices.add(text); };
    gl::HeadlessContext context(machine.device);
    const EngineFactory engines = makeEngineFactory(machine, context, limits);

    LoadedSimulation loaded = load(engines, setup, Workload::interactive());
    printNotices(loaded.notices);
    for (const std::string& notice : loaded.notices) notices.add(notice);
    if (setup.soup) printNotice(fmt::format("the seed is {}", setup.soup->seed));

    WatchedRun watched(std::move(loaded.simulation), setup.plainSoup());
    watched.player().setSpeed(speed);
    watched.player().setRunning(true);
    Viewer viewer(watched, view, terminal.size(), colourDepthOfEnvironment());
    terminal.takeOver();
    WatchLoop(terminal, viewer, notices).run();
}

}  // namespace vida
