#pragma once

#include <memory>

#include "engine/access.h"
#include "engine/engine.h"
#include "engine/pacer.h"
#include "engine/period_finder.h"

namespace vida {

/// The stepping loop of the GPU and CPU engines. Each keeps the board twice. A pass reads one copy and
/// writes the other, several generations on, and then the two swap. A pass is made of parts, which are
/// run a few at a time so that no deadline is missed by much and no GPU watchdog barks.
class PassEngine : public Engine {
public:
    BigInt advance(const BigInt& limit, Deadline deadline) final;
    void setGeneration(const BigInt& generation) override;

protected:
    explicit PassEngine(RuleAndGrid ruleAndGrid, std::unique_ptr<Pacer> pacer = std::make_unique<Pacer>())
        : Engine(std::move(ruleAndGrid)), pacer_(std::move(pacer)) {}

    struct Pass {
        int depth = 1;               ///< generations
        bool oddGeneration = false;  ///< at its start
        std::size_t parts = 0;       ///< none if every pass of this depth would repeat the one before last
        double cellsPerPart = 0;
        int threads = 1;  ///< so many parts take no longer than one
    };

    /// Prepares a pass of at most `wanted` generations.
    virtual Pass beginPass(std::uint64_t wanted) = 0;
    virtual void runParts(const Pass& pass, std::size_t first, std::size_t count) = 0;
    virtual void endPass(const Pass& pass) = 0;

    /// Every edit calls this first. It drops a pass that is half done.
    virtual void abandonPass();

private:
    /// Goes on with the pass, or begins one, until it ends or about `work` is done. Returns the work done.
    double continuePass(BigInt& left, double work);
    void finishPass(BigInt& left);
    void seekPeriod(const BigInt& left);
    void skipWholePeriods(const BigInt& period, BigInt& left);

    std::unique_ptr<Pacer> pacer_;
    std::optional<Pass> pass_;
    std::size_t partsDone_ = 0;
    std::optional<PeriodFinder> periods_;  ///< from a long job on a small board until the next edit
};

}  // namespace vida
