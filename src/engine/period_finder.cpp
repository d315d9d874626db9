#include "engine/period_finder.h"

#include <string_view>
#include <utility>

namespace vida {
namespace {

std::size_t hashOf(const Pattern& cells, bool oddGeneration) {
    constexpr std::size_t kLargeOddNumber = 0x9E3779B97F4A7C15;
    std::size_t hash = oddGeneration ? 1 : 0;
    const auto add = [&](const auto& value) {
        const std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof value);
        hash = kLargeOddNumber * hash + std::hash<std::string_view>()(bytes);
    };
    const auto addSet = [&](const CellSet& set) {
        for (const auto& [key, block] : set.blocks()) {
            add(key);
            add(block);
        }
    };
    addSet(cells.occupied());
    for (const CellSet& plane : cells.planes()) addSet(plane);
    return hash;
}

}  // namespace

std::uint64_t PeriodFinder::longestPass(const BigInt& generation) const {
    return guess_ && guess_->due > generation ? atMost(guess_->due - generation, UINT64_MAX) : UINT64_MAX;
}

bool PeriodFinder::wantsLook(const BigInt& generation) {
    if (period_) return false;
    return guess_ ? generation >= guess_->due : --passesUntilLook_ == 0;
}

void PeriodFinder::look(Pattern cells, const BigInt& generation) {
    const std::uint64_t spread = kLeastPassesBetweenLooks + generationByHash_.size();
    passesUntilLook_ = kLeastPassesBetweenLooks + intervals_() % spread;
    if (guess_) {
        if (generation == guess_->due && cells == guess_->cells) period_ = guess_->period;
        guess_.reset();
        return;
    }
    const auto [earlier, isNew] = generationByHash_.try_emplace(hashOf(cells, isOdd(generation)), generation);
    if (isNew) return;
    const BigInt period = generation - std::exchange(earlier->second, generation);
    if (!isOdd(period)) guess_ = {std::move(cells), period, generation + period};
}

}  // namespace vida
