#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/document.h"
#include "render/annotations.h"

namespace vida {

/// The state at the end of one leg of a script, and how that leg goes. What the script leaves out has been
/// filled in from the waypoint before.
struct Waypoint {
    /// Which parts of the camera move evenly. The others ease.
    struct Evenness {
        bool x = false;
        bool y = false;
        bool zoom = false;
    };

    std::int64_t generation = 0;  ///< since the pattern was loaded
    double pause = 0;             ///< the seconds that the leg lasts, if its generation stands still

    /// The view's centre, from Script::middle, and its zoom. Those left out are as in the fit of the latest
    /// waypoint that fits, or else of the cells that were loaded.
    std::optional<double> x, y, zoom;
    bool fits = false;
    Evenness even;

    int step = 1;
    std::optional<Generations> stepsPerSecond;  ///< left out, one a frame
    std::optional<Theme> theme;
    std::string message;
};

/// A pattern's LifeViewer script, as far as vida can honour it. A Timeline plays it.
struct Script {
    /// How fast the edges of the view drift, in cells a generation.
    struct Track {
        glm::dvec2 topLeft{};
        glm::dvec2 bottomRight{};
    };

    /// The first is the starting state, and each of the others ends a leg.
    std::vector<Waypoint> waypoints = std::vector<Waypoint>(1);
    Point middle;
    std::optional<Track> track;  ///< only without legs
    bool fitsHistory = false;    ///< a fit holds every cell that was ever live

    bool autostart = false;
    std::int64_t startFrom = 0;
    std::optional<std::int64_t> stop, loop;  ///< generations

    std::optional<int> width, height;  ///< of the viewer, in pixels
    std::optional<bool> gridLines;
    Annotations annotations;

    /// The commands that were not honoured, each once.
    std::vector<std::string> skipped;

    /// Whether it says anything of the view, or has labels: those show only near their own zoom, so they need
    /// the view that they were written for. If not, the usual framing will do.
    [[nodiscard]] bool needsCamera() const;
    /// Whether it sets the speed.
    [[nodiscard]] bool setsPace() const;
    /// Whether the camera ever depends on cells later than those that were loaded.
    [[nodiscard]] bool fitsCells() const;
    /// One notice that lists `skipped`, or none.
    [[nodiscard]] Notices notices() const;
};

/// The script in a pattern's comments, if there is one. Its text may name the pattern, its author and its
/// rule. Throws InputError if it is malformed.
[[nodiscard]] std::optional<Script> readScript(const Description& description, const Placement& placement);

}  // namespace vida
