#include "options/volume_options.h"

#include "core/numbers.h"
#include "core/text.h"
#include "formats/library.h"
#include "formats/rule_folders.h"
#include "formats/third_dimension.h"
#include "platform/files.h"

namespace vida {
namespace {

bool hasThreeSides(const Arguments& arguments, std::string_view name) {
    return std::ranges::count(toLower(arguments.text(name).value_or("")), 'x') == 2;
}

bool isPiped(const std::string& pattern) {
    return pattern == "-" || isStream(pattern);
}

/// A flat command would refuse these before it read its pattern.
bool hasOptionOnlyForVolume(const Arguments& arguments) {
    const bool hasCamera = arguments.has("--view") || arguments.has("--orbit");
    return namesRle3(arguments.text("-o").value_or("")) || (hasCamera && !arguments.has("--stack")) ||
           (arguments.has("--edges") && !arguments.has("--board"));
}

/// Whether the file has three dimensions. Nothing if it cannot be looked at: the reader will say why.
std::optional<bool> peekAtPattern(const std::string& pattern) {
    if (isPiped(pattern)) return std::nullopt;
    try {
        Input input = decoded(openPattern(pattern));
        return holdsVolume(input);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Some names, such as Amoeba, are also those of flat rules, and so is that of any rule file.
bool namesOnlyVolumeRule(const Arguments& arguments) {
    const auto rule = arguments.text("--rule");
    if (!rule || !VolumeRule::isSpeltLikeOne(*rule)) return false;
    const std::vector<std::string> folders = arguments.texts("--rules");
    const RuleFinder finder = ruleFinder({.folders = {folders.begin(), folders.end()}});
    const std::string name(trim(rule->substr(0, rule->find(':'))));
    try {
        std::ignore = Rule::parse(name, finder);
        return false;
    } catch (const InputError&) {
        // If the fault is in a file of that name, these throw it again.
        return !isLetter(name[0]) || (!finder.own(name) && !finder.installed(name));
    }
}

/// "WxHxD", or one number for a cube.
std::optional<Int3> readThreeSides(const Arguments& arguments, std::string_view name) {
    const auto given = arguments.text(name);
    if (!given) return std::nullopt;
    const std::string lower = toLower(*given);
    const std::vector<std::string_view> sides = split(lower, 'x');
    Int3 size;
    for (int axis = 0; axis < Int3::length(); ++axis) {
        const auto side = parseCount(sides[axis % sides.size()]);
        if ((sides.size() != 1 && sides.size() != 3) || !side || *side < 1 || *side > Space::kMaxSide) {
            arguments.refuse(
                name, fmt::format("WIDTHxHEIGHTxDEPTH or one number in three dimensions, each from 1 to {}",
                                  withCommas(Space::kMaxSide)));
        }
        size[axis] = static_cast<int>(side->toInt64());
    }
    return size;
}

}  // namespace

bool asksForVolume(const Arguments& arguments) {
    if (arguments.opened || hasThreeSides(arguments, "--board") || hasThreeSides(arguments, "--soup"))
        return true;
    const auto pattern = arguments.text("PATTERN");
    if (!pattern) return namesOnlyVolumeRule(arguments);
    const std::optional<bool> isVolume = peekAtPattern(*pattern);
    if (!isVolume) return isPiped(*pattern) && hasOptionOnlyForVolume(arguments);
    // A flat file may hold the file of a rule with any name, so only its reader can judge one.
    const bool mayHoldRule = isLetter(arguments.text("--rule").value_or("0")[0]) && folderOfFile(*pattern);
    return *isVolume || (!mayHoldRule && namesOnlyVolumeRule(arguments));
}

VolumeSetup readVolumeSetup(const Arguments& arguments, bool freshSeed) {
    refuseInVolume(arguments, {"--text", "--symmetry", "--rules"});
    arguments.exclude("--random", {"PATTERN"});
    arguments.require("--seed", "--random");
    arguments.require("--soup", "--random");

    VolumeSetup setup{.pattern = arguments.text("PATTERN"), .opened = arguments.opened};
    if (const auto rule = arguments.text("--rule")) setup.rule = VolumeRule::parse(*rule);
    if (arguments.has("--edges")) setup.wraps = readWrapping(arguments);
    setup.isFitted = toLower(arguments.text("--board").value_or("")) == "fit";
    if (!setup.isFitted) setup.size = readThreeSides(arguments, "--board");
    if (setup.isFitted && !setup.pattern && !arguments.has("--soup"))
        throw InputError("--board fit needs a PATTERN or --soup WxHxD to take its size from");
    if (const auto density = arguments.real("--random", 0, 1))
        setup.soup = {*density, readSeed(arguments, freshSeed), readThreeSides(arguments, "--soup")};
    return setup;
}

void requireCells(const VolumeSetup& setup) {
    if (!setup.pattern && !setup.soup)
        throw InputError("no pattern given; name a file or one of 'vida patterns', or use --random");
}

void refuseInVolume(const Arguments& arguments, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (arguments.has(name))
            throw InputError("{} has no meaning in three dimensions; leave it out", name);
    }
}

void refuseFlatLook(const Arguments& arguments) {
    refuseInVolume(arguments, {"--cells", "--trail", "--exposure", "--grid", "--no-grid"});
    if (arguments.text("--colors") == "rule")
        throw InputError(
            "--colors rule has no meaning in three dimensions; try a --theme, or a list of colours");
}

void refuseStack(const Arguments& arguments) {
    if (arguments.has("--stack"))
        throw InputError("--stack is for a flat pattern, and this one has three dimensions; leave it out");
    refuseInVolume(arguments, {"--region"});
}

int readStackLayers(const Arguments& arguments) {
    return static_cast<int>(arguments.integer("--stack", 1, Space::kMaxSide).value_or(1));
}

}  // namespace vida
