#include "analysis/identify.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "options/verdict_json.h"
#include "options/volume_options.h"
#include "options/volume_verdict_json.h"

namespace vida {
namespace {

constexpr auto kIdentifyOptions = std::to_array<Option>({
    {"--max-generations", "N", "When to give up (default: after some seconds' work)"},
    {"--json", "", "Report as JSON"},
});

std::string textOfCensus(const Verdict& verdict) {
    std::string text;
    if (verdict.censusGeneration) text += describeWake(verdict) + "\n";
    if (verdict.outcome == Outcome::Unknown) text += describeMissingCensus(verdict) + "\n";
    for (const auto& [name, apgcode, count] : verdict.census) {
        const bool hasBoth = name && !apgcode.empty();
        const std::string kind = hasBoth ? fmt::format("{} ({})", *name, apgcode) : name.value_or(apgcode);
        text += fmt::format("{:>7}  {}\n", count, kind);
    }
    return text;
}

// The rest serve both a flat pattern and a box.

std::string textOfVerdict(const auto& verdict, const std::string& census, std::optional<std::uint64_t> seed) {
    const bool gaveUp = verdict.outcome == Outcome::Unknown && !verdict.limit;
    std::string text = describe(verdict) + (gaveUp ? " Try a higher --max-generations.\n" : "\n") + census;
    if (verdict.heat && verdict.outcome != Outcome::Still) {
        text += fmt::format("Its heat is {:.2f}, and its volatility {:.2f}.\n", verdict.heat->mean,
                            verdict.heat->volatility());
    }
    return seed ? fmt::format("{}The seed is {}.\n", text, *seed) : text;
}

auto identifyWithProgress(auto& subject, std::optional<std::int64_t> limit, const Limits& limits) {
    ProgressBar progress;
    const BigInt first = subject.generation();
    const auto showProgress = [&](Progress /*ofStage*/) {
        const BigInt& now = subject.generation();
        progress.show(limit > 0 ? shareOf(now - first, *limit) : 0,
                      [&] { return "generation " + withCommas(now); });
    };
    return identify(subject, limit, limits.alsoWatchedBy(showProgress), {.measuresHeat = true});
}

}  // namespace

Syntax identifySyntax() {
    return {
        .name = "vida identify",
        .summary =
            "Say what becomes of a pattern: whether it dies, repeats, travels or grows, and what it leaves.",
        .takesPattern = true,
        .groups = {{"Identify", kIdentifyOptions}, {"Board", boardOptions()}, {"Machine", machineOptions()}},
        .examples =
            "  vida identify r-pentomino\n"
            "  vida identify --random 0.5 --soup 16 --seed 7 --json\n",
        .common = "--max-generations --json --rule"};
}

void identifyCommand(const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const auto limit = readMaxGenerations(arguments);
    requireCells(setup);
    Machine machine(readMachine(arguments));
    LoadedSimulation loaded = load(machine.engines, setup, Workload::inspection());
    Simulation& simulation = loaded.simulation;
    printNotices(loaded.notices);

    const std::string rule = simulation.ruleAndGrid().name();  // identify() may leave a plainer one
    const Verdict verdict = identifyWithProgress(simulation, limit, machine.engines.limits());
    const auto seed = setup.soup ? std::optional(setup.soup->seed) : std::nullopt;
    printResult(arguments.has("--json") ? jsonOfVerdict(verdict, rule, seed)
                                        : textOfVerdict(verdict, textOfCensus(verdict), seed));
    if (verdict.limit) throw Failure("{}", describeLimit(verdict));
}

void identifyVolumeCommand(const Arguments& arguments) {
    const VolumeSetup setup = readVolumeSetup(arguments);
    const auto limit = readMaxGenerations(arguments);
    requireCells(setup);
    Machine machine(readMachine(arguments));
    const LoadedVolume loaded = load(machine.volumes, setup, Workload::inspection());
    VolumeEngine& engine = *loaded.engine;
    printNotices(loaded.notices);

    const VolumeVerdict verdict = identifyWithProgress(engine, limit, machine.volumes.limits());
    const auto seed = setup.soup ? std::optional(setup.soup->seed) : std::nullopt;
    printResult(arguments.has("--json") ? jsonOfVerdict(verdict, engine.rule(), seed)
                                        : textOfVerdict(verdict, "", seed));
    if (verdict.limit) throw Failure("{}", describeLimit(verdict));
}

}  // namespace vida
