#include "analysis/identify.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "options/json.h"

namespace vida {
namespace {

constexpr auto kIdentifyOptions = std::to_array<Option>({
    {"--max-generations", "N", "When to give up (default: after some seconds' work)"},
    {"--json", "", "Report as JSON"},
});

Json toJson(const Verdict& verdict, const Setup& setup, const std::string& rule) {
    std::vector<Json> census;
    census.reserve(verdict.census.size());
    for (const auto& [name, apgcode, count] : verdict.census) {
        const Json code = apgcode.empty() ? Json() : Json(apgcode);
        census.push_back(Json::object({{"name", name}, {"apgcode", code}, {"count", count}}));
    }
    const Repeat repeat = verdict.repeat.value_or(Repeat{});
    const bool grows = verdict.outcome == Outcome::Grows;
    Json::Fields fields{
        {"outcome", nameOf(verdict.outcome)},
        {"generation", verdict.generation},
        {"population", verdict.population},
        {"period", verdict.repeat ? Json(repeat.period) : Json()},
        {"dx", toBig(repeat.shift.x)},
        {"dy", toBig(repeat.shift.y)},
        {"census", Json::array(census)},
        {"proved", verdict.isProved()},
        {"rise", grows ? Json(verdict.rise) : Json()},
        {"periods_observed", grows ? Json(verdict.periodsObserved) : Json()},
        {"rule", rule},
        {"bounds", verdict.bounds},
        {"heat", verdict.heat ? Json(verdict.heat->mean) : Json()},
        {"volatility", verdict.heat ? Json(verdict.heat->volatility()) : Json()},
        {"census_generation", verdict.censusGeneration},
        {"census_notice", verdict.censusNotice},
    };
    if (setup.soup) fields.emplace_back("seed", setup.soup->seed);
    return Json::object(fields);
}

std::string toText(const Verdict& verdict, const Setup& setup) {
    const bool gaveUp = verdict.outcome == Outcome::Unknown && !verdict.limit;
    std::string text = describe(verdict) + (gaveUp ? " Try a higher --max-generations.\n" : "\n");
    if (verdict.censusGeneration) text += describeWake(verdict) + "\n";
    if (verdict.outcome == Outcome::Unknown) text += describeMissingCensus(verdict) + "\n";
    for (const auto& [name, apgcode, count] : verdict.census) {
        const bool hasBoth = name && !apgcode.empty();
        const std::string kind = hasBoth ? fmt::format("{} ({})", *name, apgcode) : name.value_or(apgcode);
        text += fmt::format("{:>7}  {}\n", count, kind);
    }
    if (verdict.heat && verdict.outcome != Outcome::Still) {
        text += fmt::format("Its heat is {:.2f}, and its volatility {:.2f}.\n", verdict.heat->mean,
                            verdict.heat->volatility());
    }
    return setup.soup ? fmt::format("{}The seed is {}.\n", text, setup.soup->seed) : text;
}

}  // namespace

Syntax identifySyntax() {
    return {"vida identify",
            "Say what becomes of a pattern.",
            true,
            {{"Identify", kIdentifyOptions}, {"Board", boardOptions()}, {"Machine", machineOptions()}},
            "Examples:\n"
            "  vida identify r-pentomino\n"
            "  vida identify --random 0.5 --soup 16 --seed 7 --json"};
}

void identifyCommand(const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const auto limit = arguments.integer("--max-generations", 0, INT64_MAX / 2);
    requireCells(setup);
    Machine machine(readMachine(arguments));
    LoadedSimulation loaded = load(machine.engines, setup, Workload::inspection());
    Simulation& simulation = loaded.simulation;
    printNotices(loaded.notices);
    ProgressBar progress;
    const BigInt first = simulation.generation();
    const auto showProgress = [&](Progress /*ofStage*/) {
        const BigInt& now = simulation.generation();
        progress.show(limit > 0 ? shareOf(now - first, *limit) : 0,
                      [&] { return "generation " + withCommas(now); });
    };
    const std::string rule = simulation.ruleAndGrid().name();  // identify() may leave a plainer one
    const Verdict verdict = identify(simulation, limit, machine.engines.limits().alsoWatchedBy(showProgress),
                                     {.measuresHeat = true});
    progress.clear();
    printResult(arguments.has("--json") ? toJson(verdict, setup, rule).line() : toText(verdict, setup));
    if (verdict.limit)
        throw Failure("{}; stopped at generation {}", *verdict.limit, withCommas(verdict.generation));
}

}  // namespace vida
