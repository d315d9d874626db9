#pragma once

#include <cstdint>

namespace vida {

/// Decides when a bounded board is too crowded to repay the bookkeeping of sleep. Then comes a blind spell,
/// whose passes step every tile and report nothing, and after it another look. Spells grow longer while the
/// board stays crowded.
class BlindSpells {
public:
    /// A soup is busy for a long time, so the first look at one comes after this many passes.
    static constexpr int kPassesAfterSoup = 128;

    /// At first the board is empty. `leastTilesAsleep` is as in ComputeSettings.
    BlindSpells(std::int64_t tiles, std::int64_t leastTilesAsleep)
        : tiles_(tiles), leastTilesAsleep_(leastTilesAsleep) {}

    [[nodiscard]] bool isBlind() const { return passesLeft_ > 0; }
    /// Of the spell.
    [[nodiscard]] int passesLeft() const { return passesLeft_; }
    [[nodiscard]] bool isCrowded(std::int64_t awakeTiles) const;
    /// Whether a fair share of the board was asleep when that was last known.
    [[nodiscard]] bool isQuiet() const { return leavesShareAsleep(awakeTiles_); }
    /// About how many the next pass will step.
    [[nodiscard]] std::int64_t tilesToExpect() const { return isBlind() ? tiles_ : awakeTiles_; }

    /// A round is about to step so many tiles, unless this begins a spell. It `isInDoubt` if they may be
    /// awake only because nothing is known of them yet.
    void noteRound(std::int64_t awakeTiles, bool isInDoubt);
    void notePass();
    void noteWriting(std::int64_t tiles);
    void noteErasing(std::int64_t tiles);

private:
    static constexpr int kShortestSpell = 32;
    static constexpr int kLongestSpell = 256;

    [[nodiscard]] bool leavesShareAsleep(std::int64_t awakeTiles) const;
    [[nodiscard]] bool isMost(std::int64_t tiles) const { return 2 * tiles > tiles_; }

    std::int64_t tiles_;
    std::int64_t leastTilesAsleep_;
    std::int64_t awakeTiles_ = 0;  ///< when that was last known, and those written since
    int roundsInDoubt_ = 0;        ///< crowded ones, in a row
    int passesLeft_ = 0;
    int nextSpell_ = kShortestSpell;  ///< in passes
};

}  // namespace vida
