#include "script/script.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace vida {

bool Script::needsCamera() const {
    const auto aims = [](const Waypoint& point) { return point.x || point.y || point.zoom || point.fits; };
    return track || std::ranges::any_of(waypoints, aims) || !annotations.empty();
}

bool Script::setsPace() const {
    return std::ranges::any_of(waypoints,
                               [](const Waypoint& point) { return point.step != 1 || point.stepsPerSecond; });
}

bool Script::fitsCells() const {
    return std::ranges::any_of(waypoints, &Waypoint::fits);
}

Notices Script::notices() const {
    constexpr std::size_t kMostNamed = 12;
    if (skipped.empty()) return {};
    const std::span named = std::span(skipped).first(std::min(skipped.size(), kMostNamed));
    return {fmt::format("these parts of the script were skipped: {}{}", fmt::join(named, ", "),
                        named.size() < skipped.size() ? " and more" : "")};
}

}  // namespace vida
