#pragma once

#include <atomic>
#include <limits>
#include <vector>

#include "engine/backend.h"

namespace vida {

/// How much stepping is to come. It decides whether a GPU would repay its start.
struct Workload {
    double generations = 0;

    [[nodiscard]] static Workload batch(const BigInt& generations) { return {generations.toDouble()}; }
    /// A window runs for as long as its user likes.
    [[nodiscard]] static Workload interactive() { return {std::numeric_limits<double>::infinity()}; }
    [[nodiscard]] bool isEndless() const { return generations == interactive().generations; }
    /// The host looks at every generation, so a GPU never pays.
    [[nodiscard]] static Workload inspection() { return {0}; }
};

/// What the user asked for.
struct EngineChoice {
    std::optional<std::string> named;  ///< a backend; left out, it is `auto`
    bool prefersGpu = false;
};

/// Chooses engines and makes them. It must outlive the simulations that use it.
class EngineFactory {
public:
    EngineFactory(std::vector<Backend> backends, EngineChoice choice, Limits limits)
        : backends_(std::move(backends)), choice_(std::move(choice)), limits_(std::move(limits)) {}

    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] EngineFactory with(EngineChoice choice, Limits limits) const {
        EngineFactory changed = *this;
        changed.choice_ = std::move(choice);
        changed.limits_ = std::move(limits);
        return changed;
    }
    [[nodiscard]] const EngineChoice& choice() const { return choice_; }

    /// Both throw std::logic_error if there is none.
    [[nodiscard]] const Backend& backend(std::string_view name) const;
    [[nodiscard]] const Backend& backend(Backend::Role role) const;

    /// The named engine, or else the better of the GPU and the CPU. `cells` is about how many are in use
    /// on a grid that is not bounded.
    [[nodiscard]] const Backend& choose(const RuleAndGrid& ruleAndGrid, double cells,
                                        Workload workload) const;

    /// For a pattern on a grid that is not bounded, which is on the GPU and has shrunk to so many cells.
    [[nodiscard]] bool isTooSmallToStayOnGpu(double cells) const;

    /// Whether `auto` may move it to HashLife and back.
    [[nodiscard]] bool mayTryHashLife(const RuleAndGrid& ruleAndGrid) const;

    /// Throws InputError, naming the obstacle, if the backend cannot run it.
    [[nodiscard]] std::unique_ptr<Engine> make(const Backend& backend, const RuleAndGrid& ruleAndGrid) const;

    struct Made {
        const Backend* backend;
        std::unique_ptr<Engine> engine;
    };

    /// The same, but under `auto` the CPU stands in for a GPU that is at fault, now and from now on.
    [[nodiscard]] Made makeOrFallBack(const Backend& backend, const RuleAndGrid& ruleAndGrid) const;

private:
    [[nodiscard]] bool gpuWouldPay(const RuleAndGrid& ruleAndGrid, double cells, Workload workload) const;

    std::vector<Backend> backends_;
    EngineChoice choice_;
    Limits limits_;
    std::shared_ptr<std::atomic<bool>> gpuIsAtFault_ =
        std::make_shared<std::atomic<bool>>();  ///< with() shares it
};

}  // namespace vida
