#include "cli/run_until.h"

#include "analysis/copies.h"
#include "cli/console.h"
#include "core/errors.h"

namespace vida {
namespace {

Verdict verdictOnCopy(Simulation& simulation, std::optional<std::int64_t> maxGenerations) {
    Engine& engine = simulation.engine();
    const EngineFactory& factory = simulation.factory();
    if (!simulation.isOnHashLife())
        requireRoomToIdentify(bytesOfCopy(engine, engine.statistics()), engine, factory.limits());
    const std::uint64_t memory = factory.limits().memory;
    const Limits limits = factory.limits().withMemory(memory - std::min(memory, engine.memoryUsed()));
    const EngineFactory beside = factory.with(factory.choice(), limits);
    Simulation copy(beside, simulation.ruleAndGrid(), Workload::inspection());
    copy.restore(engine.snapshot(), simulation.generation());

    ProgressBar progress;
    const auto showProgress = [&](Progress /*ofStage*/) {
        progress.show(0, [&] { return "looking ahead to generation " + withCommas(copy.generation()); });
    };
    return identify(copy, maxGenerations, limits.alsoWatchedBy(showProgress), {.takesCensus = false});
}

}  // namespace

RunEnding findEnding(Simulation& simulation, const RunRequest& request) {
    const Verdict verdict = verdictOnCopy(simulation, request.maxGenerations);
    RunEnding ending{verdict.outcome, verdict.generation};
    if (request.hasLimit) {
        const BigInt last = simulation.generation() + request.generations;
        ending.generation = verdict.isProved() ? std::min(last, verdict.generation) : last;
    }
    ending.isSettled = verdict.isProved() && ending.generation == verdict.generation;
    if (ending.isSettled) return ending;

    const std::string generation = withCommas(verdict.generation);
    const std::string stop = request.hasLimit ? "the run stops at -n" : "the run stops there";
    if (verdict.isProved()) {
        ending.notices = {fmt::format("it settles only at generation {}, so {}", generation, stop)};
    } else if (verdict.outcome == Outcome::Grows) {
        ending.notices = {fmt::format("it does not settle, but grows steadily from generation {}; {}{}",
                                      generation, stop, request.hasLimit ? "" : ", unless -n is given")};
    } else {
        ending.notices = {fmt::format("it is not known to settle by generation {}, so {}; {}", generation,
                                      stop, verdict.limit.value_or("try a higher --max-generations"))};
    }
    return ending;
}

}  // namespace vida
