#include "search/soup_runner.h"

#include "engine/cpu/cpu_engine.h"
#include "simulation/setup.h"

namespace vida {
namespace {

EngineFactory oneCpuEngine(Limits limits) {
    const auto make = [](const RuleAndGrid& ruleAndGrid, const Limits& allowed) {
        return makeCpuEngine(ruleAndGrid, {.threads = 1, .memory = allowed.memory});
    };
    limits.threads = 1;
    limits.listener = nullptr;
    return {{{.name = "cpu", .role = Backend::Role::Cpu, .make = make}}, {.named = "cpu"}, std::move(limits)};
}

}  // namespace

SoupRunner::SoupRunner(SoupFamily family, const Limits& limits)
    : family_(std::move(family)), engines_(oneCpuEngine(limits)) {}

Verdict SoupRunner::verdictOn(std::uint64_t seed) const {
    const Setup setup{.soup = SoupSetup{family_.density, seed, family_.region, family_.symmetry},
                      .rule = family_.rule};
    Simulation simulation = load(engines_, setup, Workload::inspection()).simulation;
    return identify(simulation, family_.maxGenerations, engines_.limits());
}

Fate SoupRunner::fateOf(std::uint64_t seed) {
    Verdict verdict = verdictOn(seed);
    if (verdict.outcome == Outcome::Unknown) return {Fate::Kind::Unknown};
    if (verdict.outcome == Outcome::Grows)
        return {Fate::Kind::Grows, std::move(verdict.census), 0, verdict.repeat->period, verdict.rise};
    return {Fate::Kind::Settled, std::move(verdict.census), verdict.generation.get_si()};
}

std::int64_t SoupRunner::lifespanOf(std::uint64_t seed) {
    return verdictOn(seed).generation.get_si();
}

}  // namespace vida
