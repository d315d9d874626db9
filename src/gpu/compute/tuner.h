#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/clock.h"
#include "gpu/compute/kernel_shape.h"

namespace vida {

/// Finds the fastest shape by letting each take some of the real passes, so a trial wastes no work and
/// holds nothing up. The winner is remembered in a file. It reads no clock, and knows only what it is told.
class Tuner {
public:
    /// `subject` is all that the result depends on, such as the driver. If the folder holds no result for
    /// that and these shapes, or a damaged one, there will be a trial.
    Tuner(const std::vector<KernelShape>& shapes, const std::string& subject,
          const std::optional<std::filesystem::path>& cacheFolder);

    /// The shapes that have not been dropped, the best so far first.
    [[nodiscard]] std::vector<KernelShape> ranking() const;

    /// The shape whose turn it is, in a run that has lasted so long. Nothing before and after the trial.
    [[nodiscard]] std::optional<KernelShape> shapeOnTrial(Seconds runSoFar) const;

    /// Whether more of that shape's work should be timed.
    [[nodiscard]] bool wantsSample(const KernelShape& shape) const;
    void addSample(const KernelShape& shape, double cellUpdates, Seconds took);
    /// The device cannot run it.
    void drop(const KernelShape& shape);

private:
    struct Entrant {
        KernelShape shape;
        int samples = 0;
        Seconds time{};
        double bestRate = 0;  ///< whatever else the GPU does can only slow a sample

        [[nodiscard]] bool isDone() const;
    };

    [[nodiscard]] std::string recordOf(const KernelShape& winner) const;
    void recall();
    void settleIfDone();

    std::vector<Entrant> entrants_;  ///< once settled, the winner is first
    bool isSettled_;
    std::string heading_;
    std::optional<std::filesystem::path> file_;
};

}  // namespace vida
