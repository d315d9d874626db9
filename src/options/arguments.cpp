#include "options/arguments.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "render/camera.h"

namespace vida {

std::optional<std::string> Arguments::text(std::string_view name) const {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    if (found->second[0].empty()) throw InputError("{} is empty", name);
    return found->second[0];
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
    return has(name) ? values_.find(name)->second : std::vector<std::string>();
}

void Arguments::refuse(std::string_view name, std::string_view expected) const {
    throw InputError("bad {} {}: expected {}", name, inQuotes(values_.find(name)->second[0]), expected);
}

void Arguments::exclude(std::string_view name, std::initializer_list<std::string_view> others) const {
    for (const std::string_view other : others) {
        if (has(name) && has(other)) throw InputError("{} does not go with {}; leave one out", name, other);
    }
}

void Arguments::require(std::string_view name, std::string_view needed) const {
    if (has(name) && !has(needed)) throw InputError("{} needs {}", name, needed);
}

std::optional<BigInt> Arguments::count(std::string_view name, int least) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    if (passesCountLimit(*given))
        refuse(name, fmt::format("a number within the limit of {} digits", kMostCountDigits));
    auto value = parseCount(*given);
    if (!value || *value < least)
        refuse(name, fmt::format("a whole number from {}, such as 1000, 1e9 or 2^40", least));
    return value;
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least,
                                               std::int64_t most) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const auto value = parseCount(*given);
    if (!value || *value < least || *value > most)
        refuse(name, fmt::format("a whole number from {} to {}", least, withCommas(most)));
    return value->toInt64();
}

std::optional<double> Arguments::real(std::string_view name, double least, double most) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const auto value = parseReal(*given);
    if (!value || *value < least || *value > most)
        refuse(name, fmt::format("a number from {:g} to {:g}", least, most));
    return value;
}

std::optional<double> Arguments::zoom(std::string_view name) const {
    return real(name, Camera::kLeastZoom, Camera::kMostZoom);
}

std::optional<Seconds> Arguments::duration(std::string_view name) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const auto value = parseDuration(*given);
    if (!value || *value <= Seconds(0)) refuse(name, "a time such as 30s or 10m");
    return value;
}

std::optional<Rect> Arguments::size(std::string_view name, std::int64_t longestSide) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const std::string lower = toLower(*given);
    const auto sides = split(lower, 'x');
    const auto width = parseCount(sides.front());
    const auto height = parseCount(sides.back());
    if (sides.size() > 2 || !width || !height || std::min(*width, *height) < 1 ||
        std::max(*width, *height) > longestSide) {
        refuse(name, fmt::format("WIDTHxHEIGHT or one number, each from 1 to {}", withCommas(longestSide)));
    }
    return Rect{0, 0, width->toInt64(), height->toInt64()};
}

}  // namespace vida
