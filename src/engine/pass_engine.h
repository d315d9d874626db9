#pragma once

#include "engine/engine.h"

namespace vida {

/// What is about to be done to some cells. Only to Write need they be stored at all.
enum class Access { Read, Erase, Write };

/// The stepping loop of the GPU and CPU engines. Each keeps the board twice. A pass reads one copy and
/// writes the other, several generations on, and then the two swap. A pass is made of parts, which are
/// run a few at a time so that no deadline is missed by much and no GPU watchdog barks.
class PassEngine : public Engine {
public:
    BigInt advance(const BigInt& limit, Deadline deadline) final;
    void setGeneration(const BigInt& generation) override;

protected:
    using Engine::Engine;

    /// The part of `region` that is on the board, measured from the anchor.
    [[nodiscard]] Rect local(const Rect& region) const {
        return (region & topology().extent()).moved(-topology().anchor());
    }

    struct Pass {
        int depth = 1;               ///< generations
        bool oddGeneration = false;  ///< at its start
        std::size_t parts = 0;       ///< none if every pass of this depth would repeat the one before last
        double cellsPerPart = 0;
    };

    /// Prepares a pass of at most `wanted` generations.
    virtual Pass beginPass(std::uint64_t wanted) = 0;
    virtual void runParts(const Pass& pass, std::size_t first, std::size_t count) = 0;
    virtual void endPass(const Pass& pass) = 0;

    /// Returns when the parts started so far are done.
    virtual void waitForParts() {}

    /// Every edit calls this first. It drops a pass that is half done.
    virtual void abandonPass() { pass_.reset(); }

private:
    std::optional<Pass> pass_;
    std::size_t partsDone_ = 0;
    double workPerSecond_ = 1e9;
};

}  // namespace vida
