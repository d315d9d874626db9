// One kind of window takes over from the other.
#include "app/window_commands.h"
#include "cli/console.h"
#include "options/volume_options.h"

namespace vida {
namespace {

/// It gets those of the `first` window's options that are not about the first pattern, and suit its kind.
std::optional<std::string> runNextWindow(const Arguments& first, const std::string& pattern,
                                         bool keepsEngine) {
    Arguments::Values values{{"PATTERN", {pattern}}};
    const bool isVolume = asksForVolume(Arguments(values));
    const auto keep = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            if (first.has(name)) values[name] = first.texts(name);
        }
    };
    keep({"--size", "--theme", "--threads", "--memory"});
    if (keepsEngine) keep({"--engine"});
    if (!isVolume || first.text("--colors") != "rule") keep({"--colors"});
    if (isVolume) return runVolumeWindow(Arguments(std::move(values)), first.texts("--rules"));

    keep({"--rules", "--cells", "--trail", "--exposure", "--grid", "--no-grid"});
    return runFlatWindow(Arguments(std::move(values)));
}

/// The last window has closed by now, so an engine that cannot run the pattern must not end the program.
std::optional<std::string> handOver(const Arguments& first, const std::string& pattern) {
    if (first.text("--engine").value_or("auto") != "auto") {
        const auto giveWay = [](const std::exception& error) {
            printNotice(fmt::format("{}; going on with --engine auto", causeOf(error)));
        };
        try {
            return runNextWindow(first, pattern, true);
        } catch (const InputError& error) {
            giveWay(error);
        } catch (const DeviceFault& fault) {
            giveWay(fault);
        }
    }
    return runNextWindow(first, pattern, false);
}

}  // namespace

void followHandovers(const Arguments& first, std::optional<std::string> pattern) {
    while (pattern) pattern = handOver(first, *pattern);
}

}  // namespace vida
