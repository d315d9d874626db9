#include "gpu/compute/blind_spells.h"

#include <algorithm>

namespace vida {

bool BlindSpells::leavesShareAsleep(std::int64_t awakeTiles) const {
    constexpr int kTilesPerSleeper = 4;
    return (tiles_ - awakeTiles) * kTilesPerSleeper >= tiles_;
}

bool BlindSpells::isCrowded(std::int64_t awakeTiles) const {
    if (awakeTiles == 0) return false;
    return tiles_ - awakeTiles < leastTilesAsleep_ || !leavesShareAsleep(awakeTiles);
}

void BlindSpells::noteRound(std::int64_t awakeTiles, bool isInDoubt) {
    // Where each pass has another depth than the last, it takes three to find which tiles are empty.
    constexpr int kMostRoundsInDoubt = 4;
    const bool crowded = isCrowded(awakeTiles);
    if (crowded && isInDoubt && roundsInDoubt_ < kMostRoundsInDoubt) {
        ++roundsInDoubt_;
        return;
    }
    roundsInDoubt_ = 0;
    awakeTiles_ = awakeTiles;
    if (crowded) {
        passesLeft_ = nextSpell_;
        nextSpell_ = std::min(2 * nextSpell_, kLongestSpell);
    } else {
        nextSpell_ = kShortestSpell;
    }
}

void BlindSpells::notePass() {
    if (isBlind()) --passesLeft_;
}

void BlindSpells::noteWriting(std::int64_t tiles) {
    awakeTiles_ = std::min(awakeTiles_ + tiles, tiles_);
    if (!isMost(tiles) || !isCrowded(tiles)) return;
    passesLeft_ = kPassesAfterSoup;
    nextSpell_ = kPassesAfterSoup;
}

void BlindSpells::noteErasing(std::int64_t tiles) {
    if (!isMost(tiles)) return;
    passesLeft_ = 0;
    nextSpell_ = kShortestSpell;
}

}  // namespace vida
