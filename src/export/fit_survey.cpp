#include "export/fit_survey.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "core/errors.h"
#include "export/bookmark.h"
#include "script/timeline.h"

namespace vida {
namespace {

/// Cameras at evenly spread generations, the film's first and last among them.
std::vector<Camera> sampleFits(Simulation& simulation, const FitSurvey& survey, const Limits& limits) {
    constexpr std::int64_t kMostSpans = 1024;
    constexpr int kLooksAtPast = 64;
    const BigInt start = simulation.generation();
    Rect held;
    const auto lookAt = [&](const BigInt& generation) {
        limits.poll();
        simulation.runTo(start + generation, limits);
        const Rect bounds = simulation.statistics().rect() & kEverywhere;
        held = survey.holdsHistory || bounds.empty() ? held | bounds : bounds;
    };
    for (int i = 0; survey.holdsHistory && i < kLooksAtPast; ++i) lookAt(survey.first * i / kLooksAtPast);

    const BigInt length = survey.last - survey.first;
    const auto spans = static_cast<std::int64_t>(atMost(length, std::min(survey.frames - 1, kMostSpans)));
    std::vector<Camera> fits;
    for (std::int64_t i = 0; i <= spans; ++i) {
        lookAt(survey.first + length * i / std::max<std::int64_t>(spans, 1));
        fits.push_back(fittedCamera(held, survey.size, survey.shape));
    }
    return fits;
}

/// Averages centres and the sizes of pixels, so that even travel and even growth are both left as they are.
std::vector<Camera> smoothedFits(const std::vector<Camera>& fits, std::int64_t reach) {
    const std::int64_t last = std::ssize(fits) - 1;
    std::vector<Camera> smoothed;
    for (std::int64_t i = 0; i <= last; ++i) {
        // Fewer are taken near the ends, where they would all lie on one side.
        const std::int64_t near = std::min({reach, i, last - i});
        glm::dvec3 sum{};
        double weights = 0;
        for (std::int64_t k = -near; k <= near; ++k) {
            const auto weight = static_cast<double>(near + 1 - std::abs(k));
            sum += weight * glm::dvec3(fits[i + k].centre - fits[i].centre, fits[i].zoom / fits[i + k].zoom);
            weights += weight;
        }
        const glm::dvec3 mean = sum / weights;
        smoothed.push_back({fits[i].centre + glm::dvec2(mean), fits[i].zoom / mean.z});
    }
    return smoothed;
}

}  // namespace

std::function<Camera(const Generations&)> surveyFits(Simulation& simulation, const FitSurvey& survey,
                                                     const Limits& limits) {
    constexpr std::int64_t kReachInFrames = 20;
    if (const auto shortfall = Bookmark::shortfall(simulation, limits))
        throw InputError("looking ahead for AUTOFIT {}; try a higher --memory, or --camera", *shortfall);
    Bookmark start(simulation);
    const std::vector<Camera> fits = sampleFits(simulation, survey, limits);
    start.goBack();

    const std::int64_t reach = ceilDiv(kReachInFrames * std::ssize(fits), survey.frames);
    return [survey, path = smoothedFits(fits, reach)](const Generations& generation) {
        if (generation >= survey.last) return path.back();
        if (generation <= survey.first || path.size() == 1) return path.front();
        const Generations place =
            (generation - survey.first) * (path.size() - 1) / (survey.last - survey.first);
        const BigInt before = wholePart(place);
        return path[before.toUint64()].toward(path[before.toUint64() + 1], (place - before).toDouble());
    };
}

}  // namespace vida
