#include "window/pattern_script.h"

#include <string>
#include <utility>

#include "core/errors.h"
#include "render/caption_text.h"

namespace vida {
namespace {

Score::Cues cuesOf(const Script& script, const BigInt& opening) {
    const auto onBoard = [&](std::optional<std::int64_t> elapsed) -> std::optional<BigInt> {
        if (!elapsed) return std::nullopt;
        return opening + *elapsed;
    };
    return {.autostart = script.autostart,
            .setsPace = script.setsPace() || script.waypoints.size() > 1,
            .first = opening + script.startFrom,
            .stop = onBoard(script.stop),
            .loop = onBoard(script.loop)};
}

Timeline endlessTimeline(Script script, const std::optional<BigInt>& step) {
    script.stop.reset();
    script.loop.reset();
    Playback playback{.framesPerSecond = Score::kTicksPerSecond};
    if (step) playback.step = *step;
    return Timeline(std::move(script), playback);
}

/// All that its labels and messages say.
std::string wordingOf(const Script& script) {
    std::string wording;
    for (const Label& label : script.annotations.labels) wording += label.text.filledIn({}, 0) + '\n';
    for (const Waypoint& waypoint : script.waypoints) wording += waypoint.message + '\n';
    return wording;
}

}  // namespace

ScoreReader PatternScript::reader(const std::optional<BigInt>& step) {
    return [step](const Description& description, const Placement& placement,
                  const Rect& cells) -> ScoreReading {
        try {
            std::optional<Script> script = readScript(description, placement);
            if (!script) return {};
            Notices notices = script->notices();
            if (const auto notice = noticeForLabels(wordingOf(*script))) notices.push_back(*notice);
            return {std::make_shared<PatternScript>(std::move(*script), step, description.generation, cells),
                    std::move(notices)};
        } catch (const InputError& error) {
            return {nullptr, {fmt::format("{}; it is ignored", causeOf(error))}};
        }
    };
}

PatternScript::PatternScript(Script script, const std::optional<BigInt>& step, BigInt opening,
                             const Rect& loaded)
    : opening_(std::move(opening)),
      loaded_(loaded),
      cues_(cuesOf(script, opening_)),
      timeline_(endlessTimeline(std::move(script), step)) {}

Generations PatternScript::timeAt(double tick) const {
    return opening_ + timeline_.momentAt(tick).generation;
}

double PatternScript::tickOf(const BigInt& generation) const {
    constexpr double kAgainstRounding =
        1 + 1e-12;  // just before that tick, it is still the generation before
    return kAgainstRounding * timeline_.frameOf(generation - opening_);
}

}  // namespace vida
