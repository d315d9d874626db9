#pragma once

#include <optional>
#include <random>
#include <unordered_map>

#include "core/big_int.h"
#include "core/pattern.h"

namespace vida {

/// Finds a multiple of a bounded board's period, from a look at it now and then between passes.
///
/// The looks come at random and ever longer intervals, so two of them meet the same phase after about the
/// square root of the period. Equal hashes only suggest a period. The cells must then repeat after it.
class PeriodFinder {
public:
    /// It is even, so a rule that alternates keeps its phase.
    [[nodiscard]] const std::optional<BigInt>& period() const { return period_; }

    /// The most generations that a pass from `generation` may take without missing a look.
    [[nodiscard]] std::uint64_t longestPass(const BigInt& generation) const;

    /// Call it after each pass, and look() if it says so.
    [[nodiscard]] bool wantsLook(const BigInt& generation);
    void look(Pattern cells, const BigInt& generation);

private:
    struct Guess {
        Pattern cells;
        BigInt period;
        BigInt due;  ///< the generation at which the cells should be back
    };

    static constexpr std::uint64_t kLeastPassesBetweenLooks = 16;

    std::unordered_map<std::size_t, BigInt> generationByHash_;
    std::minstd_rand intervals_;  // NOLINT(cert-msc51-cpp): every run should look at the same times
    std::uint64_t passesUntilLook_ = kLeastPassesBetweenLooks;
    std::optional<Guess> guess_;
    std::optional<BigInt> period_;
};

}  // namespace vida
