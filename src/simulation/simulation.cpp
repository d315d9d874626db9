#include "simulation/simulation.h"

#include <cmath>

#include "core/errors.h"
#include "engine/hashlife/hashlife_engine.h"
#include "platform/signals.h"

namespace vida {
namespace {

constexpr Seconds kSlice{0.05};
constexpr Seconds kFirstTerm{0.01};

constexpr Seconds kLeastToRepayTrial{0.03};
constexpr Seconds kLongestTrial{10};

/// About how fast cells move to HashLife and back.
constexpr double kBytesMovedPerSecond = 1e8;

/// A tree that would expand to more than this starts on HashLife.
constexpr std::uint64_t kLargestEagerExpansion = 4 << 20;

}  // namespace

Simulation::Simulation(Machine& machine, const RuleAndGrid& ruleAndGrid, double work)
    : machine_(&machine),
      tileKind_(machine.choose(ruleAndGrid, work)),
      engine_(machine.make(tileKind_, ruleAndGrid)),
      term_(kFirstTerm) {}

bool Simulation::mayChangeEngine() const {
    return !machine_->options().engine && suitsHashLife(ruleAndGrid());
}

void Simulation::moveTo(EngineKind kind, const Cells& cells, const BigInt& generation) {
    std::unique_ptr<Engine> next = machine_->make(kind, ruleAndGrid());
    next->restore(cells, generation);
    engine_ = std::move(next);
}

void Simulation::restore(const Cells& cells, const BigInt& generation) {
    if (mayChangeEngine() && !isOnHashLife() && !canExpand(cells, kLargestEagerExpansion)) {
        return moveTo(EngineKind::HashLife, cells, generation);
    }
    if (isOnHashLife() || std::holds_alternative<Pattern>(cells)) return engine_->restore(cells, generation);
    engine_->restore(toPattern(cells, machine_->memory() / 4), generation);
}

BigInt Simulation::advance(const BigInt& limit, Deadline deadline) {
    if (!mayChangeEngine()) return engine_->advance(limit, deadline);
    const BigInt target = generation() + limit;
    while (generation() < target) {
        const auto start = Clock::now();
        const BigInt before = generation();
        try {
            engine_->advance(target - before, std::min(deadline, deadlineIn(term_ - served_)));
        } catch (const LimitReached&) {
            // Where tiles run out of memory or coordinates, a tree may go on.
            if (isOnHashLife() || engine_->memoryUsed() > machine_->memory() / 2) throw;
            moveTo(EngineKind::HashLife, engine_->snapshot(), generation());
            tileRate_ = 0;
        }
        served_ += since(start);
        done_ += BigInt(generation() - before).get_d();
        if (served_ >= term_ && generation() < target) judge(target - generation());
        if (Clock::now() >= deadline) break;
    }
    return limit - (target - generation());
}

void Simulation::judge(const BigInt& left) {
    spent_ += served_;
    try {
        isOnHashLife() ? judgeHashLife(left) : judgeTiles(left);
    } catch (const LimitReached&) {
        term_ = 4 * spent_;  // the other engine has no room, so this one stays
    }
    served_ = {};
    done_ = 0;
}

void Simulation::judgeTiles(const BigInt& left) {
    tileRate_ = std::max(done_, 0.5) / served_.count();
    term_ = std::min(2 * term_, std::max(kFirstTerm, spent_));
    const Seconds remaining(left.get_d() / tileRate_);
    const Seconds moving(static_cast<double>(engine_->memoryUsed()) / kBytesMovedPerSecond);
    if (spent_ < moving || remaining < kLeastToRepayTrial + 8 * moving ||
        engine_->memoryUsed() > machine_->memory() / 4)
        return;
    // HashLife is slow until it has seen the pattern's parts, so its trial is a fair share of the job.
    moveTo(EngineKind::HashLife, engine_->snapshot(), generation());
    term_ = std::min(remaining / 4, std::max(kLongestTrial, spent_ / 4));
    lead_ = {};
}

void Simulation::judgeHashLife(const BigInt& left) {
    if (tileRate_ == 0) return;
    // It shows nothing until a jump lands, so it may fall behind by part of what that jump is worth.
    const Seconds jump(std::ldexp(1.0, static_cast<int>(mpz_scan1(left.get_mpz_t(), 0))) / tileRate_);
    lead_ = std::min(lead_ + Seconds(done_ / tileRate_) - served_, spent_);
    if (lead_ + std::min(jump / 2, std::max(kLongestTrial, spent_ / 4)) > Seconds(0)) return;

    term_ = 2 * spent_;
    const Rect bounds = engine_->statistics().rect();
    const std::uint64_t room = machine_->memory() / 8;
    const bool compact =
        kEverywhere.contains(bounds) && bounds.grown(64).area() / 7 < static_cast<double>(room);
    const Cells cells = compact ? engine_->read(bounds) : engine_->snapshot();
    if (canExpand(cells, room)) moveTo(tileKind_, cells, generation());
}

void Simulation::runTo(const BigInt& target, const std::function<void()>& afterSlice) {
    while (generation() < target) {
        checkInterrupt();
        advance(target - generation(), deadlineIn(kSlice));
        if (afterSlice) afterSlice();
    }
}

Notices Simulation::save(const std::filesystem::path& path) const {
    return saveDocument(path, description(), EngineSource(*engine_, machine_->memory()));
}

Rect EngineSource::bounds() const {
    const Rect rect = engine_.statistics().rect();
    if (!kEverywhere.contains(rect))
        throw InputError(
            "the pattern has cells past the 64-bit range, which only a macrocell (.mc) file can hold");
    return rect;
}

Pattern EngineSource::read(const Rect& region) const {
    return engine_.read(region);
}

void EngineSource::forEachRun(const std::function<void(const Run&)>& visit) const {
    if (!engine_.ruleAndGrid().topology.isBounded())
        return toPattern(engine_.snapshot(), memory_).forEachRun(visit);
    forEachBand(bounds(), [&](const Rect& band) { read(band).forEachRun(visit); });
}

}  // namespace vida
