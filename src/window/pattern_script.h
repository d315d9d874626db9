#pragma once

#include <optional>

#include "script/timeline.h"
#include "session/score.h"

namespace vida {

/// A pattern's LifeViewer script. The session plays it as a Score, and the window takes the rest from it. A
/// tick is one of the timeline's frames.
class PatternScript final : public Score {
public:
    /// `step`, if the user gave one, stands for the script's speeds. A malformed script gives only a notice.
    [[nodiscard]] static ScoreReader reader(const std::optional<BigInt>& step);

    PatternScript(Script script, const std::optional<BigInt>& step, BigInt opening, const Rect& loaded);

    [[nodiscard]] const Cues& cues() const override { return cues_; }
    [[nodiscard]] Generations timeAt(double tick) const override;
    [[nodiscard]] double tickOf(const BigInt& generation) const override;

    /// It has no stop and no loop, since those are the session's to obey.
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    /// The generation, and the bounds, that the pattern was opened with.
    [[nodiscard]] const BigInt& opening() const { return opening_; }
    [[nodiscard]] const Rect& loaded() const { return loaded_; }

private:
    BigInt opening_;
    Rect loaded_;
    Cues cues_;
    Timeline timeline_;
};

}  // namespace vida
