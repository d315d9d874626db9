#include "simulation/simulation.h"

#include "core/errors.h"
#include "rules/base_rule.h"
#include "simulation/engine_source.h"
#include "simulation/variety.h"

namespace vida {
namespace {

using Decision = EnginePolicy::Decision;

/// A tree starts on HashLife if it would expand to more than this, and to so many times its own size. One
/// that shares less, such as a soup's, gains nothing from HashLife.
constexpr std::uint64_t kLargestEagerExpansion = 4 << 20;
constexpr std::uint64_t kLeastSharingForHashLife = 2;

/// Where HashLife cannot be tried, the size of the pattern is still looked at this often.
constexpr Seconds kLongestWithoutLook{0.05};

// A copy of the cells stands beside an engine or two, so it may take only a part of the memory.
constexpr std::uint64_t kPartsForExpansion = 4;
constexpr std::uint64_t kPartsForHashLifesTrial = 2;
constexpr std::uint64_t kPartsForRescue = 2;

/// Whether it is from a file, without which its name would mean something else.
bool hidesAnotherRule(const Rule& rule) {
    try {
        return rule.isFromFile() && !Rule::parse(rule.name()).actsLike(rule);
    } catch (const InputError&) {
        return false;
    }
}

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
        factory.makeOrFallBack(factory.choose(ruleAndGrid, cells, workload), ruleAndGrid);
    backend_ = backend;
    engine_ = std::move(engine);
}

Simulation Simulation::copy(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid,
                            std::optional<Workload> workload) {
    const Topology& topology = engine_->ruleAndGrid().topology;
    // A board goes over a band at a time. Tiles go whole, so there must be room for them.
    if (!topology.isBounded() && !isOn(Role::HashLife) && engine_->memoryUsed() > memory() / kPartsForRescue)
        throw TooLarge("there is not enough memory for a second copy of this pattern; try a higher --memory");
    const StateMap states = engine_->ruleAndGrid().rule.statesUnder(ruleAndGrid.rule);
    Cells cells = topology.isBounded() ? Pattern() : engine_->snapshot();
    if (highestStateOf(cells) >= ruleAndGrid.rule.states()) cells = mapped(std::move(cells), states);
    Simulation second(factory, ruleAndGrid, workload.value_or(workload_), cellsInTiles(bytesOf(cells)));
    second.credits = credits;
    second.placement = placement;
    second.restore(cells, generation());
    if (!topology.isBounded()) return second;

    const EngineSource source(*engine_, factory.limits());
    forEachBand(topology.extent(), [&](const Rect& band) {
        second.engine().paint(source.read(band).mapped(states), Ink::Live);
    });
    return second;
}

Workload Simulation::workLeft() const {
    return {std::max(workload_.generations - generationsDone_, 0.0)};
}

const Backend& Simulation::chooseTiles(double cells) const {
    if (outgrewGpu_) return factory_->backend(Role::Cpu);
    return factory_->choose(ruleAndGrid(), cells, workLeft());
}

double Simulation::room() const {
    return factory_->limits().roomBeside(static_cast<double>(setAside_ + engine_->memoryUsed()));
}

void Simulation::keepEngine() {
    mayChangeEngine_ = false;
    mayTryHashLife_ = false;
    leavesRoomForTiles_ = false;
    applyBudget();
}

void Simulation::setAside(std::uint64_t bytes) {
    setAside_ = std::min(bytes, factory_->limits().memory);
    applyBudget();
}

void Simulation::applyBudget() {
    const bool hasPart = isOn(Role::HashLife) && leavesRoomForTiles_;
    engine_->setMemory(hasPart ? memory() / kPartsForHashLifesTrial : memory());
}

void Simulation::adopt(EngineFactory::Made made) {
    engine_ = std::move(made.engine);
    backend_ = made.backend;
    applyBudget();
}

void Simulation::moveTo(const Backend& wanted) {
    EngineFactory::Made next = factory_->makeOrFallBack(wanted, ruleAndGrid());
    next.engine->setMemory(std::min(memory(), static_cast<std::uint64_t>(room())));
    engine_->forEachPiece([&](const Pattern& piece) {
        factory_->limits().poll();
        next.engine->paint(piece, Ink::Live);
    });
    next.engine->setGeneration(generation());
    adopt(std::move(next));
}

bool Simulation::tryToMoveTo(const Backend& wanted) {
    try {
        moveTo(wanted);
        return true;
    } catch (const LimitReached&) {
        return false;
    }
}

void Simulation::restore(const Cells& cells, const BigInt& generation) {
    const double generationsUndone = (this->generation() - generation).toDouble();
    generationsDone_ = std::clamp(generationsDone_ - generationsUndone, 0.0, generationsDone_);
    tilesFailedAt_.reset();
    hashLifeFailedAt_.reset();

    const std::uint64_t mostExpanded = memory() / kPartsForExpansion;
    const std::uint64_t mostEager =
        std::max(kLargestEagerExpansion, kLeastSharingForHashLife * bytesOf(cells));
    const bool suitsTiles = canExpand(cells, std::min(mostEager, mostExpanded));
    if (!mayTryHashLife_ || isOn(Role::HashLife) || suitsTiles)
        return engine_->restore(cells, generation, mostExpanded);

    EngineFactory::Made next = factory_->makeOrFallBack(factory_->backend(Role::HashLife), ruleAndGrid());
    next.engine->restore(cells, generation, mostExpanded);
    leavesRoomForTiles_ = true;
    adopt(std::move(next));
}

void Simulation::paint(const Pattern& cells) {
    try {
        engine_->paint(cells, Ink::Live);
    } catch (const LimitReached&) {
        if (!mayChangeEngine_ || isOn(Role::HashLife) || !moveToRoomierEngine()) throw;
        paint(cells);
    }
}

void Simulation::replace(const Rect& region, std::span<const Pattern> pieces) {
    const bool mayRunOut = !ruleAndGrid().topology.isBounded();
    const Pattern before = mayRunOut ? engine_->read(region) : Pattern();
    try {
        engine_->erase(region);
        for (const Pattern& piece : pieces) paint(piece);
    } catch (const std::exception&) {
        if (!mayRunOut) throw;
        engine_->erase(region);
        engine_->paint(before, Ink::Live);
        std::ignore = tryToMoveTo(*backend_);  // a new engine is rid of the empty tiles that fill this one
        throw;
    }
}

Statistics Simulation::statistics() {
    const auto start = Clock::now();
    Statistics statistics = engine_->statistics();
    timeCounting_ += since(start);
    return statistics;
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
        const double generations = (generation() - before).toDouble();
        generationsDone_ += generations;
        if (mayTryHashLife_) {
            reconsiderEngine({.onHashLife = isOn(Role::HashLife),
                              .elapsed = since(start) + std::exchange(timeCounting_, {}),
                              .generations = generations,
                              .generationsLeft = target - generation(),
                              .memoryUsed = engine_->memoryUsed(),
                              .onGpu = isOn(Role::Gpu),
                              .generationsInJob = workLeft().isEndless() ? 0 : workLeft().generations});
        }
        if (!isOn(Role::HashLife)) followSize();
        if (Clock::now() >= deadline) break;
    }
    return limit - (target - generation());
}

/// The host may have more memory than the GPU. Where tiles run out of that or of coordinates a tree may go
/// on, and where a tree runs out tiles may. Neither is tried twice from one generation.
bool Simulation::moveToRoomierEngine() {
    if (isOn(Role::Gpu)) {
        outgrewGpu_ = true;
        return engine_->memoryUsed() <= memory() / kPartsForRescue &&
               tryToMoveTo(factory_->backend(Role::Cpu));
    }
    if (!mayTryHashLife_) return false;
    if (isOn(Role::Cpu)) {
        tilesFailedAt_ = generation();
        leavesRoomForTiles_ = false;
        if (hashLifeFailedAt_ == generation() || !tryToMoveTo(factory_->backend(Role::HashLife)))
            return false;
        policy_.ruleOutTiles();
        return true;
    }

    if (!leavesRoomForTiles_) hashLifeFailedAt_ = generation();
    if (tilesFailedAt_ != generation() && bytesForTiles() && tryToMoveTo(factory_->backend(Role::Cpu))) {
        policy_.moveFailed();
        return true;
    }
    if (!leavesRoomForTiles_) return false;
    leavesRoomForTiles_ = false;
    applyBudget();
    return true;
}

void Simulation::reconsiderEngine(const EnginePolicy::Measurement& measurement) {
    const Decision decision = policy_.decide(measurement);
    try {
        if (decision == Decision::TryHashLife) {
            judgedPopulation_ = engine_->statistics().population.toDouble();
            if (!policy_.confirmHashLife(varietyOf(engine_->read(kEverywhere)))) return;
            leavesRoomForTiles_ = true;
            moveTo(factory_->backend(Role::HashLife));
        } else if (decision == Decision::ReturnToTiles) {
            const double population = engine_->statistics().population.toDouble();
            const double growth = population / std::max(judgedPopulation_, 1.0);
            judgedPopulation_ = population;
            const auto bytes = policy_.confirmTiles(growth) ? bytesForTiles() : std::nullopt;
            if (bytes) moveTo(chooseTiles(cellsInTiles(static_cast<std::size_t>(*bytes))));
        }
    } catch (const LimitReached&) {
        policy_.moveFailed();
    }
}

/// A pattern that has grown may repay the GPU. One that has shrunk would spend its time there in waiting
/// for each round's report.
void Simulation::followSize() {
    constexpr double kChangeToLookAgain = 1.25;
    const double cells = static_cast<double>(engine_->memoryUsed()) / bytesPerCell(ruleAndGrid().rule);
    if (cells < kChangeToLookAgain * cellsAtLastLook_ && kChangeToLookAgain * cells > cellsAtLastLook_)
        return;
    cellsAtLastLook_ = cells;

    if (isOn(Role::Gpu) && !factory_->isTooSmallToStayOnGpu(cells)) return;
    const Backend& better = isOn(Role::Gpu) ? factory_->backend(Role::Cpu) : chooseTiles(cells);
    if (&better == backend_ || engine_->memoryUsed() > memory() / kPartsForExpansion) return;
    try {
        moveTo(better);
    } catch (const DeviceLost&) {
        throw;
    } catch (const Failure&) {
        // Such as too little memory, perhaps since another program took it. The present engine is whole.
        outgrewGpu_ = outgrewGpu_ || better.role == Role::Gpu;
    }
}

std::optional<double> Simulation::bytesForTiles() {
    const Rect bounds = engine_->statistics().rect();
    if (!kEverywhere.contains(bounds)) return std::nullopt;
    const double bytes = engine_->bytesToRead(bounds);
    return bytes <= room() ? std::optional(bytes) : std::nullopt;
}

void Simulation::runTo(const BigInt& target, const Limits& limits) {
    const BigInt first = generation();
    while (generation() < target) {
        limits.poll(shareOf(generation() - first, target - first));
        advance(target - generation(), deadlineIn(kBatchSlice));
    }
}

Notices Simulation::save(const std::filesystem::path& path, const Limits& limits) {
    const auto& [rule, topology] = ruleAndGrid();
    if (isOnHashLife() && rule.hasMarks() && !holdsStates(path)) {
        // A trail may be far too long to pass over cell by cell.
        Notices notices = copy(*factory_, {baseRuleOf(rule), topology}).save(path, limits);
        notices.push_back(
            fmt::format("{}: its format cannot hold states above 1; .rle or .mc can", path.string()));
        return notices;
    }
    Description whole = description();
    if (hidesAnotherRule(rule)) whole.credits.embeddedRule = rule.name();
    return saveDocument(path, whole, EngineSource(*engine_, limits));
}

}  // namespace vida
