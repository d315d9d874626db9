#include "options/census_request.h"

#include "core/errors.h"
#include "core/text.h"
#include "formats/output.h"
#include "options/file_clashes.h"

namespace vida {
namespace {

constexpr std::int64_t kMostCensusSoups = 1'000'000'000'000'000;
constexpr Seconds kUsualCensusCheckpointPeriod{60};

Rule twoStateRuleOf(const Setup& setup) {
    Rule rule = setup.rule.value_or(Rule());
    if (setup.topology)
        throw InputError(
            "a census settles its soups on the infinite plane; leave the grid suffix off --rule");
    if (rule.states() > 2) {
        throw InputError(
            "a census needs a rule with two states, and {} has {}; 'vida identify' takes any rule",
            inQuotes(rule.name()), rule.states());
    }
    return rule;
}

std::string identifyLineOf(const Arguments& arguments, const SoupFamily& family) {
    const Rect& region = family.region;
    const std::string height = region.height() == region.width() ? "" : fmt::format("x{}", region.height());
    std::string line =
        fmt::format("vida identify --soup {}{} --random {}", region.width(), height, family.density);
    for (const std::string_view name : {"--symmetry", "--rule", "--rules", "--max-generations"}) {
        for (const std::string& value : arguments.texts(name))
            line += fmt::format(" {} {}", name, asShellWord(value));
    }
    return line;
}

void checkCensusCheckpoint(const std::string& name) {
    checkCanBeCheckpoint(name);
    checkMayWrite(name);
    checkNoClash({"--checkpoint", name}, std::array{NamedFile{"standard output", "/dev/stdout"}});
    checkWritable(name);
}

}  // namespace

CensusRequest::CensusRequest(const Arguments& arguments)
    : hasRandomSeed(arguments.text("--seed") == "random"),
      json(arguments.has("--json")),
      checkpoint(arguments.text("--checkpoint")),
      checkpointEvery(arguments.duration("--checkpoint-every").value_or(kUsualCensusCheckpointPeriod)) {
    arguments.require("--checkpoint-every", "--checkpoint");
    const Setup setup = readSoupSetup(arguments);
    const auto& [density, seed, region, symmetry] = *setup.soup;
    family = {twoStateRuleOf(setup), *region, density, symmetry, readMaxGenerations(arguments)};
    identifyLine = identifyLineOf(arguments, family);

    const auto soups = arguments.integer("--soups", 1, kMostCensusSoups);
    if (!soups) throw InputError("a census needs the number of soups; add --soups N");
    seeds.count = *soups;
    startAt(seed);

    if (checkpoint) checkCensusCheckpoint(*checkpoint);
}

void CensusRequest::startAt(std::uint64_t firstSeed) {
    seeds.first = firstSeed;
    if (!seeds.wraps()) return;
    throw InputError("{} soups from seed {} would pass the last seed, 2^64 - 1; lower --seed or --soups",
                     withCommas(seeds.count), firstSeed);
}

}  // namespace vida
