#include "export/keyframes.h"

#include <algorithm>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/lines.h"

namespace vida {
namespace {

/// A decimal number as its whole part and the rest, so that neither loses digits to the other.
std::optional<std::pair<Coord, double>> parseCoordinate(std::string_view text) {
    const std::size_t point = std::min(text.find('.'), text.size());
    const auto whole = parseInteger(text.substr(0, point));
    const auto rest = parseReal("0" + std::string(text.substr(point)));
    if (!whole || !rest || !consistsOf(text.substr(point), ".0123456789")) return std::nullopt;
    return std::pair{Coord{*whole}, text.starts_with('-') ? -*rest : *rest};
}

/// Throws an InputError that does not say where.
Keyframe parseKeyframe(std::span<const std::string_view> fields, const Keyframe* previous) {
    if (fields.size() != 4 && fields.size() != 5)
        throw InputError("expected a frame, x, y, a zoom and perhaps a generation");
    const auto frame = parseInteger(fields[0]);
    const auto x = parseCoordinate(fields[1]);
    const auto y = parseCoordinate(fields[2]);
    const auto zoom = parseReal(fields[3]);
    const auto generation = fields.size() == 5 ? parseCount(fields[4]) : std::nullopt;
    if (!frame || *frame < 0 || *frame >= 10'000'000)
        throw InputError("the frame {} is not a whole number below 10,000,000", inQuotes(fields[0]));
    if (!x || !y)
        throw InputError("the centre {} is not a number such as -12 or 3.5", inQuotes(fields[x ? 2 : 1]));
    if (!zoom || *zoom < Camera::kLeastZoom || *zoom > Camera::kMostZoom) {
        throw InputError("the zoom {} is not a number of pixels above 0 and up to {}", inQuotes(fields[3]),
                         Camera::kMostZoom);
    }
    if (fields.size() == 5 && !generation)
        throw InputError("the generation {} is not a whole number", inQuotes(fields[4]));
    if (previous != nullptr) {
        if (*frame <= previous->frame) throw InputError("frames must rise from line to line");
        if (generation.has_value() != previous->generation.has_value())
            throw InputError("give a generation on every line or on none");
        if (generation < previous->generation) throw InputError("generations cannot go back");
    }
    return {
        *frame, {SubcellPoint{{x->first, y->first}} + glm::dvec2(x->second, y->second), *zoom}, generation};
}

}  // namespace

std::vector<Keyframe> readKeyframes(Input input) {
    const std::string name = input.name();
    std::vector<Keyframe> keyframes;
    for (Lines lines(decoded(std::move(input)), 1 << 16); lines.next();) {
        const auto fields = words(split(lines.current().text, '#')[0], " \t,");
        if (fields.empty() || (keyframes.empty() && toLower(fields[0]) == "frame")) continue;
        try {
            keyframes.push_back(parseKeyframe(fields, keyframes.empty() ? nullptr : &keyframes.back()));
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", name, lines.current().number, error.what());
        }
    }
    if (keyframes.empty())
        throw InputError("{} has no keyframes; a line is: frame x y zoom [generation]", name);
    return keyframes;
}

Keyframe keyframeAt(std::span<const Keyframe> keyframes, std::int64_t frame) {
    const auto next = std::ranges::upper_bound(keyframes, frame, {}, &Keyframe::frame);
    if (next == keyframes.begin()) return keyframes.front();
    if (next == keyframes.end()) return keyframes.back();
    const Keyframe& last = *(next - 1);
    const double part =
        static_cast<double>(frame - last.frame) / static_cast<double>(next->frame - last.frame);
    Keyframe between{frame, last.camera.toward(next->camera, part * part * (3 - 2 * part))};
    if (last.generation && next->generation) {
        between.generation = *last.generation + (*next->generation - *last.generation) *
                                                    (frame - last.frame) / (next->frame - last.frame);
    }
    return between;
}

}  // namespace vida
