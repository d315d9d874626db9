#pragma once

#include <map>

#include "gpu/compute/compute_settings.h"
#include "gpu/compute/kernel.h"
#include "gpu/compute/steady_depth.h"
#include "gpu/compute/tuner.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// Chooses the kernel for each pass: the fastest that has proved itself on this device.
class KernelPicker {
public:
    /// All but the first are those of a SteadyDepth, and such a pass takes no part in a trial.
    enum class Depth { Any, Steady, SteadyForAsh };

    struct Need {
        double cells = 0;          ///< about how many the pass will step
        std::uint64_t wanted = 1;  ///< generations to go
        int deepest = 1;           ///< the most that the pass may take
        bool oddGeneration = false;
        bool counts = false;  ///< whether a kernel that counts would be welcome
        Depth depth = Depth::Any;
    };

    struct Pick {
        const Kernel* kernel = nullptr;
        int generations = 1;
    };

    /// Throws DeviceFault unless some kernel for one generation is right. So pick() always has one.
    KernelPicker(RuleAndGrid ruleAndGrid, ComputeSettings settings);

    [[nodiscard]] Pick pick(const Need& need);

    /// Calls `dispatch`, which runs so many parts of the last pick. In a trial that is timed.
    void run(std::size_t parts, const std::function<void()>& dispatch);

private:
    /// A Tuner, and when its run began.
    struct Trial {
        Tuner tuner;
        Clock::time_point start = Clock::now();
    };

    [[nodiscard]] std::optional<Pick> pickDeep(const Need& need, int most, bool odd);
    [[nodiscard]] Pick pickSingle(bool odd, bool counts);
    /// With as many generations as the shape can do, up to `most`. Nothing if it fails its proof.
    [[nodiscard]] std::optional<Pick> tryShape(KernelShape shape, int most, bool odd, bool counts = false);
    /// The same, at the kind of depth that is needed.
    [[nodiscard]] std::optional<Pick> tryForNeed(KernelShape shape, const Need& need, int most, bool odd);
    [[nodiscard]] Trial& trialFor(double cells);
    void tellOfFault();

    RuleAndGrid ruleAndGrid_;
    CompiledRule rule_;
    ComputeSettings settings_;
    std::map<KernelVariant, std::optional<Kernel>> kernels_;  ///< nothing for those that failed
    Seconds timeMakingKernels_{};                             ///< to compile and prove them
    std::optional<std::string> firstFault_;
    std::map<int, Trial> trials_;  ///< by the size of the board
    double workDone_ = 0;          ///< in cell updates
    bool isDepthRepaid_ = false;
    SteadyDepth steadyDepth_;

    Pick pick_;
    Tuner* timing_ = nullptr;  ///< if the pick is on trial
    KernelShape timedShape_;
};

}  // namespace vida
