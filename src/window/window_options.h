#pragma once

#include <functional>

#include "backends/backends.h"
#include "render/view_options.h"
#include "session/source.h"
#include "simulation/setup.h"

namespace vida {

struct WindowOptions {
    Setup setup;
    MachineOptions machine;
    ViewOptions view;
    std::optional<std::filesystem::path> settingsFile;  ///< without one, nothing is remembered
    std::optional<Source> source;                       ///< of `setup`
    bool showcase = false;    ///< a galaxy sized to the machine, in place of `setup`
    bool namesTheme = false;  ///< so that no script changes it
    bool play = false;
    std::optional<BigInt> step;
    std::optional<std::string> output;  ///< where Ctrl+S saves

    /// Is told all that the window tells its user.
    std::function<void(std::string_view)> report = [](std::string_view) {};
};

}  // namespace vida
