// Verdicts in words.
#include <array>
#include <cctype>
#include <numeric>

#include "analysis/identify.h"

namespace vida {
namespace {

std::string riseInWords(const Verdict& verdict) {
    if (verdict.leastRise != verdict.greatestRise)
        return fmt::format("{} to {} cells", verdict.leastRise, verdict.greatestRise);
    return verdict.rise == 1 ? "1 cell" : fmt::format("{} cells", verdict.rise);
}

}  // namespace

std::string_view nameOf(Outcome outcome) {
    return std::array{
        "dies", "still", "oscillator", "spaceship", "settles", "grows", "unknown"}[static_cast<std::size_t>(
        outcome)];
}

std::string speedOf(const Repeat& repeat) {
    const std::int64_t across = std::abs(static_cast<std::int64_t>(repeat.shift.x));
    const std::int64_t down = std::abs(static_cast<std::int64_t>(repeat.shift.y));
    const std::int64_t common = std::gcd(std::gcd(across, down), repeat.period);
    const std::int64_t far = std::max(across, down) / common;
    const std::int64_t near = std::min(across, down) / common;
    const std::string speed = repeat.period == common ? "c" : fmt::format("c/{}", repeat.period / common);
    if (near != 0 && near != far) return fmt::format("({},{}){}", far, near, speed);
    return fmt::format("{}{} {}", far == 1 ? "" : std::to_string(far), speed,
                       near == 0 ? "orthogonal" : "diagonal");
}

std::string describe(const Verdict& verdict) {
    const std::string generation = withCommas(verdict.generation);
    const std::string cells = withCommas(verdict.population) + (verdict.population == 1 ? " cell" : " cells");
    const std::string from = verdict.generation == 0 ? "" : " from generation " + generation;
    const Repeat repeat = verdict.repeat.value_or(Repeat{});
    switch (verdict.outcome) {
        case Outcome::Dies:
            if (verdict.hasOnlyMarks) return "It has marks, but no live cells.";
            return verdict.generation == 0 ? "It is empty."
                                           : fmt::format("It dies at generation {}.", generation);
        case Outcome::Still:
            return fmt::format("It is still{}, with {}.", from, cells);
        case Outcome::Oscillator:
            return fmt::format("It is an oscillator of period {}{}, with {}.", repeat.period, from, cells);
        case Outcome::Spaceship:
            return fmt::format("It is a {} spaceship of period {}{}, with {}.", speedOf(repeat),
                               repeat.period, from, cells);
        case Outcome::Settles:
            return fmt::format("It settles at generation {} with {}, and its ships escape.", generation,
                               cells);
        case Outcome::Grows:
            return fmt::format("It grows by {} every {} generations{} (observed for {} periods, not proved).",
                               riseInWords(verdict), repeat.period, from, verdict.periodsObserved);
        default:
            return fmt::format("Its fate is still unknown at generation {}, with {}.", generation, cells);
    }
}

std::string describeWake(const Verdict& verdict) {
    return fmt::format("By generation {} it has left:", withCommas(*verdict.censusGeneration));
}

std::string describeLimit(const Verdict& verdict) {
    return fmt::format("{}; stopped at generation {}", *verdict.limit, withCommas(verdict.generation));
}

std::string describeMissingCensus(const Verdict& verdict) {
    if (!verdict.censusNotice) return "";
    std::string sentence = *verdict.censusNotice + ".";
    sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
    return sentence;
}

}  // namespace vida
