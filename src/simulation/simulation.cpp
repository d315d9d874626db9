#include "simulation/simulation.h"

#include "core/errors.h"
#include "simulation/engine_source.h"
#include "simulation/variety.h"

namespace vida {
namespace {

using Decision = EnginePolicy::Decision;

/// A tree that would expand to more than this starts on HashLife.
constexpr std::uint64_t kLargestEagerExpansion = 4 << 20;

/// Where HashLife cannot be tried, the size of the pattern is still looked at this often.
constexpr Seconds kLongestWithoutLook{0.05};

// A copy of the cells stands beside an engine or two, so it may take only a part of the memory.
constexpr std::uint64_t kPartsForExpansion = 4;
constexpr std::uint64_t kPartsForReturnToTiles = 8;
constexpr std::uint64_t kPartsForRescue = 2;

}  // namespace

double cellsInTiles(std::size_t bytes) {
    constexpr double kCellsPerByte = 8;
    return kCellsPerByte * static_cast<double>(bytes);
}

Simulation::Simulation(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid, Workload workload,
                       double cells)
    : factory_(&factory),
      workload_(workload),
      mayTryHashLife_(factory.mayTryHashLife(ruleAndGrid)),
      mayChangeEngine_(!factory.choice().named && !ruleAndGrid.topology.isBounded()),
      policy_(memory()) {
    auto [backend, engine] =
        factory.makeOrFallBack(factory.choose(ruleAndGrid.topology, cells, workload), ruleAndGrid);
    backend_ = backend;
    engine_ = std::move(engine);
}

Simulation Simulation::copy(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid) {
    const Topology& topology = engine_->ruleAndGrid().topology;
    // A board goes over a band at a time. Tiles go whole, so there must be room for them.
    if (!topology.isBounded() && !isOn(Role::HashLife) && engine_->memoryUsed() > memory() / kPartsForRescue)
        throw InputError(
            "there is not enough memory for a second copy of this pattern; try a higher --memory");
    const Cells cells = topology.isBounded() ? Pattern() : engine_->snapshot();
    Simulation second(factory, ruleAndGrid, workload_, cellsInTiles(bytesOf(cells)));
    second.credits = credits;
    second.restore(cells, generation());
    if (!topology.isBounded()) return second;

    const EngineSource source(*engine_, factory.limits());
    forEachBand(topology.extent(),
                [&](const Rect& band) { second.engine().paint(source.read(band), Ink::Live); });
    return second;
}

const Backend& Simulation::chooseTiles(double cells) const {
    if (outgrewGpu_) return factory_->backend(Role::Cpu);
    const Workload left{std::max(workload_.generations - generationsDone_, 0.0)};
    return factory_->choose(ruleAndGrid().topology, cells, left);
}

void Simulation::moveTo(const Backend& wanted, const Cells& cells, const BigInt& generation) {
    auto [backend, next] = factory_->makeOrFallBack(wanted, ruleAndGrid());
    next->restore(cells, generation, memory() / kPartsForExpansion);
    engine_ = std::move(next);
    backend_ = backend;
}

void Simulation::restore(const Cells& cells, const BigInt& generation) {
    if (mayTryHashLife_ && !isOn(Role::HashLife) && !canExpand(cells, kLargestEagerExpansion))
        return moveTo(factory_->backend(Role::HashLife), cells, generation);
    engine_->restore(cells, generation, memory() / kPartsForExpansion);
}

BigInt Simulation::advance(const BigInt& limit, Deadline deadline) {
    if (!mayChangeEngine_) return engine_->advance(limit, deadline);
    const BigInt target = generation() + limit;
    while (generation() < target) {
        const auto start = Clock::now();
        const BigInt before = generation();
        try {
            const Seconds slice = mayTryHashLife_ ? policy_.timeLeftInTrial() : kLongestWithoutLook;
            engine_->advance(target - before, std::min(deadline, deadlineIn(slice)));
        } catch (const LimitReached&) {
            if (!moveToRoomierEngine()) throw;
            // The failed step and the move say nothing of the new engine's speed, so they are not measured.
            if (Clock::now() >= deadline) break;
            continue;
        }
        const double generations = BigInt(generation() - before).get_d();
        generationsDone_ += generations;
        if (mayTryHashLife_) {
            reconsiderEngine({.onHashLife = isOn(Role::HashLife),
                              .elapsed = since(start),
                              .generations = generations,
                              .generationsLeft = target - generation(),
                              .memoryUsed = engine_->memoryUsed(),
                              .onGpu = isOn(Role::Gpu)});
        }
        if (!isOn(Role::HashLife)) followSize();
        if (Clock::now() >= deadline) break;
    }
    return limit - (target - generation());
}

/// The host may have more memory than the GPU. Where tiles run out of that or of coordinates, a tree may go
/// on.
bool Simulation::moveToRoomierEngine() {
    if (isOn(Role::HashLife) || engine_->memoryUsed() > memory() / kPartsForRescue) return false;
    if (isOn(Role::Gpu)) {
        outgrewGpu_ = true;
        moveTo(factory_->backend(Role::Cpu), engine_->snapshot(), generation());
        return true;
    }
    if (!mayTryHashLife_) return false;
    moveTo(factory_->backend(Role::HashLife), engine_->snapshot(), generation());
    policy_.ruleOutTiles();
    return true;
}

void Simulation::reconsiderEngine(const EnginePolicy::Measurement& measurement) {
    const Decision decision = policy_.decide(measurement);
    try {
        if (decision == Decision::TryHashLife) {
            const Cells cells = engine_->snapshot();
            const auto& pattern = std::get<Pattern>(cells);
            judgedPopulation_ = static_cast<double>(pattern.population());
            if (policy_.confirmHashLife(varietyOf(pattern)))
                moveTo(factory_->backend(Role::HashLife), cells, generation());
        } else if (decision == Decision::ReturnToTiles) {
            const double population = engine_->statistics().population.get_d();
            const double growth = population / std::max(judgedPopulation_, 1.0);
            judgedPopulation_ = population;
            if (policy_.confirmTiles(growth)) returnToTiles();
        }
    } catch (const LimitReached&) {
        policy_.moveFailed();
    }
}

/// A pattern that has grown may repay the GPU. One that has shrunk would spend its time there in waiting
/// for each round's report.
void Simulation::followSize() {
    constexpr double kChangeToLookAgain = 1.25;
    const double cells = static_cast<double>(engine_->memoryUsed()) / kBytesPerCell;
    if (cells < kChangeToLookAgain * cellsAtLastLook_ && kChangeToLookAgain * cells > cellsAtLastLook_)
        return;
    cellsAtLastLook_ = cells;

    if (isOn(Role::Gpu) && !factory_->isTooSmallToStayOnGpu(cells)) return;
    const Backend& better = isOn(Role::Gpu) ? factory_->backend(Role::Cpu) : chooseTiles(cells);
    if (&better == backend_ || engine_->memoryUsed() > memory() / kPartsForExpansion) return;
    try {
        moveTo(better, engine_->snapshot(), generation());
    } catch (const DeviceLost&) {
        throw;
    } catch (const Failure&) {
        // Such as too little memory, perhaps since another program took it. The present engine is whole.
        outgrewGpu_ = outgrewGpu_ || better.role == Role::Gpu;
    }
}

void Simulation::returnToTiles() {
    constexpr Coord kBlockSide = 64;
    constexpr double kLeastCellsPerByte = 7;
    const std::uint64_t room = memory() / kPartsForReturnToTiles;
    const Rect bounds = engine_->statistics().rect();
    // Reading is quicker than a tree, where even a solid pattern would fit.
    const double mostBytes = bounds.grown(kBlockSide).area() / kLeastCellsPerByte;
    const bool isCompact = kEverywhere.contains(bounds) && mostBytes < static_cast<double>(room);
    Cells cells = isCompact ? engine_->read(bounds) : engine_->snapshot();
    if (!canExpand(cells, room)) return;
    cells = toPattern(std::move(cells), room);
    moveTo(chooseTiles(cellsInTiles(bytesOf(cells))), cells, generation());
}

void Simulation::runTo(const BigInt& target, const Limits& limits) {
    const BigInt first = generation();
    while (generation() < target) {
        limits.poll(shareOf(generation() - first, target - first));
        advance(target - generation(), deadlineIn(kBatchSlice));
    }
}

Notices Simulation::save(const std::filesystem::path& path, const Limits& limits) {
    return saveDocument(path, description(), EngineSource(*engine_, limits));
}

}  // namespace vida
