#pragma once

#include <string_view>

// How this system's desktop differs from the others.
namespace vida {

struct Desktop {
    bool hasCommandKey = false;          ///< which does what Ctrl does elsewhere
    bool reportsAltGrAsTwoKeys = false;  ///< Ctrl and Alt
    std::string_view orDriverOnCpu;      ///< ends the advice to install a GPU's driver
};

#if defined(_WIN32)
inline constexpr Desktop kDesktop{.reportsAltGrAsTwoKeys = true};
#elif defined(__APPLE__)
inline constexpr Desktop kDesktop{.hasCommandKey = true};
#else
inline constexpr Desktop kDesktop{.orDriverOnCpu = ", or libgl1-mesa-dri"};
#endif

}  // namespace vida
