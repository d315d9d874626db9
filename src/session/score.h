#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/rational.h"
#include "formats/document.h"

namespace vida {

/// How a pattern asks to be played. It never changes, so any thread may use it. Time is in ticks, which may
/// be fractions.
class Score {
public:
    static constexpr int kTicksPerSecond = 60;

    /// Generations are the board's own, and so do not count from the opening.
    struct Cues {
        bool autostart = false;
        bool setsPace = false;  ///< if not, it runs at the user's speed
        BigInt first;
        std::optional<BigInt> stop, loop;
    };

    virtual ~Score() = default;

    [[nodiscard]] virtual const Cues& cues() const = 0;
    /// It never falls, and goes on past the stop and the loop.
    [[nodiscard]] virtual Generations timeAt(double tick) const = 0;
    /// When a generation is first reached.
    [[nodiscard]] virtual double tickOf(const BigInt& generation) const = 0;
};

/// What was made of the script of a pattern.
struct ScoreReading {
    std::shared_ptr<const Score> score;  ///< null if there is none, or it cannot be used
    Notices notices;
};

/// Is given a pattern as it is opened, with the bounds of its cells.
using ScoreReader = std::function<ScoreReading(const Description&, const Placement&, const Rect&)>;

}  // namespace vida
