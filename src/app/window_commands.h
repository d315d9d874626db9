#pragma once

#include "core/errors.h"
#include "options/arguments.h"
#include "platform/signals.h"

namespace vida {

/// Each opens its kind of window, and returns when that closes: with a pattern, as openPattern() takes it, if
/// the user has opened one that is for the other kind.
[[nodiscard]] std::optional<std::string> runFlatWindow(const Arguments& arguments);
/// `ruleFolders` are for the flat patterns that the user may open.
[[nodiscard]] std::optional<std::string> runVolumeWindow(const Arguments& arguments,
                                                         const std::vector<std::string>& ruleFolders = {});
/// The 3D window, on the solid that --stack makes of a flat pattern.
[[nodiscard]] std::optional<std::string> runStackWindow(const Arguments& arguments);

/// Opens such a pattern in its kind of window, and so on until the user quits. `first` is the command line.
void followHandovers(const Arguments& first, std::optional<std::string> pattern);

/// What either does before it opens, given the machine's options.
void prepareForWindow(MachineOptions& machine);
[[nodiscard]] std::optional<std::filesystem::path> settingsFileOfUser();

/// Runs a window of either kind, and returns its handover. If the GPU is lost, it saves what it can.
[[nodiscard]] std::optional<std::string> runUntilClosed(auto& window) {
    waitOnInterrupts();  // for the autosave
    try {
        window.run();
    } catch (const DeviceLost&) {
        throw Failure("the GPU was reset; {}", window.workspace().rescue());
    }
    return window.workspace().handover();
}

}  // namespace vida
