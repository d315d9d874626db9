#include "window/typed_values.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"

namespace vida {

BigInt countIn(std::string_view name, const std::string& typed, const BigInt& least,
               const std::optional<BigInt>& most) {
    const std::string digits = without(typed, " ,");
    if (!most && passesCountLimit(digits))
        throw InputError("The {} may have at most {} digits.", name, kMostCountDigits);
    const auto value = parseCount(digits);
    if (value && *value >= least && (!most || *value <= *most)) return *value;
    throw InputError("The {} must be a whole number from {}{}.", name, least,
                     most ? " to " + withCommas(*most) : ", such as 1000, 1e9 or 2^40");
}

double realIn(std::string_view name, const std::string& typed, double least, double most) {
    const auto value = parseReal(trim(typed));
    if (value && *value >= least && *value <= most) return *value;
    throw InputError("The {} must be a number from {:g} to {:g}.", name, least, most);
}

Generations generationsIn(std::string_view name, const std::string& typed) {
    if (const auto generations = parseFraction(without(typed, " "))) return *generations;
    throw InputError("The {} must be a number of generations, such as 4, 2^20, 1/4 or 0.25.", name);
}

TypedGeneration generationIn(const std::string& typed) {
    const std::string_view text = trim(typed);
    const bool goesBack = text.starts_with('-');
    if (!goesBack && !text.starts_with('+')) return {countIn("generation", typed)};
    const BigInt distance = countIn("distance", std::string(text.substr(1)));
    return {goesBack ? -distance : distance, true};
}

}  // namespace vida
