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
    : family_(std::move(family)), engines_(oneCpuEngine(limits)) {
    if (!family_.rule.isLifeLike() || !SoupBoard::kRoom.contains(family_.region.moved(SoupBoard::kMiddle)))
        return;
    settler_ = std::make_unique<SoupSettler>(family_.rule, engines_.limits());
    classifier_ = std::make_unique<ObjectClassifier>(family_.rule, engines_.limits());
}

Pattern SoupRunner::soupOf(std::uint64_t seed) const {
    const Soup soup(family_.density, seed);
    if (family_.symmetry.isNone()) return soup.cellsIn(family_.region);
    return family_.symmetry.soupIn(soup, family_.region, family_.region);
}

bool SoupRunner::settle(std::uint64_t seed) {
    constexpr std::int64_t kMostGenerations = 60'000;
    if (!settler_) return false;
    settler_->start(soupOf(seed));
    return settler_->runUntil(std::min(kMostGenerations, family_.maxGenerations.value_or(kMostGenerations)));
}

const std::vector<CensusEntry>& SoupRunner::objectsIn(const SmallPattern& shape, std::int64_t period) {
    constexpr std::size_t kMostRemembered = 1 << 13;
    if (const auto known = objectsByShape_.find(shape); known != objectsByShape_.end()) return known->second;
    if (objectsByShape_.size() == kMostRemembered) objectsByShape_.clear();
    std::vector<CensusEntry> entries;
    for (const ClassifiedObject& object : classifier_->classify(patternOf(shape), false, period).objects)
        entries.push_back({classifier_->nameOf(object.apgcode), object.apgcode, 1});
    return objectsByShape_.emplace(shape, std::move(entries)).first->second;
}

std::optional<Fate> SoupRunner::quickFateOf(std::uint64_t seed) {
    if (!settle(seed)) return std::nullopt;
    Fate fate{.roughLifespan = settler_->lastUnrest()};
    const bool isCounted = settler_->dismantle([&](const SmallPattern& shape, std::int64_t period) {
        const std::vector<CensusEntry>& objects = objectsIn(shape, period);
        fate.census.insert(fate.census.end(), objects.begin(), objects.end());
        return !objects.empty();
    });
    return isCounted ? std::optional(std::move(fate)) : std::nullopt;
}

/// It follows settle(). Growth shows in a few times the generations that it took to fill the settler's room.
/// A replicator's never does, and would take most of a search's time. Larger soups need more of everything.
IdentifyOptions SoupRunner::allowance() const {
    constexpr double kLeastEffort = 0.25;
    constexpr double kAreaPerEffort = 400 * 400;
    constexpr std::int64_t kLeastPatience = 12'000;
    constexpr std::int64_t kPatiencePerGeneration = 3;
    constexpr std::int64_t kPatiencePerSide = 400;

    IdentifyOptions options{.effort = std::max(kLeastEffort, family_.region.area() / kAreaPerEffort)};
    if (!settler_) return options;
    const auto side = static_cast<std::int64_t>(std::max(family_.region.width(), family_.region.height()));
    const std::int64_t needed =
        std::max({kLeastPatience, kPatiencePerGeneration * settler_->generation(), kPatiencePerSide * side});
    options.patience = std::min(options.patience, needed);
    return options;
}

Verdict SoupRunner::verdictOn(std::uint64_t seed) const {
    const Setup setup{.soup = SoupSetup{family_.density, seed, family_.region, family_.symmetry},
                      .rule = family_.rule};
    Simulation simulation = load(engines_, setup, Workload::inspection()).simulation;
    return identify(simulation, family_.maxGenerations, engines_.limits(), allowance());
}

Fate SoupRunner::fateOf(std::uint64_t seed) {
    if (auto fate = quickFateOf(seed)) return std::move(*fate);
    Verdict verdict = verdictOn(seed);
    if (verdict.outcome == Outcome::Unknown) return {Fate::Kind::Unknown};
    if (verdict.outcome == Outcome::Grows)
        return {Fate::Kind::Grows, std::move(verdict.census), 0, verdict.repeat->period, verdict.rise};
    if (verdict.censusNotice) return {Fate::Kind::Unknown, std::move(verdict.census)};
    return {Fate::Kind::Settled, std::move(verdict.census), verdict.generation.toInt64()};
}

std::int64_t SoupRunner::lifespanOf(std::uint64_t seed, std::int64_t roughLifespan) {
    if (!settle(seed)) return roughLifespan;  // it came from identify()

    // Only the last few generations need be looked at one by one.
    const std::int64_t unrest = settler_->lastUnrest();
    settler_->start(soupOf(seed));
    static_cast<void>(settler_->runUntil(unrest));
    Simulation simulation(engines_, {family_.rule, {}}, Workload::inspection());
    simulation.restore(settler_->cells(), unrest);
    const Verdict verdict = identify(simulation, std::nullopt, engines_.limits(), {.takesCensus = false});
    return verdict.isProved() ? verdict.generation.toInt64() : unrest;
}

}  // namespace vida
