#pragma once

#include "backends/backends.h"
#include "simulation/setup.h"
#include "vida/vida.h"
#include "world/caller.h"
#include "world/context_lease.h"

namespace vida {

/// What a World owns, and the turns in which its callers have it.
class World::Impl {
public:
    Impl(const MachineOptions& machine, Hooks hooks);

    using Load = std::function<LoadedSimulation(const EngineFactory&, const Setup&)>;
    /// `pattern` names the cells, unless the options make them.
    [[nodiscard]] static std::unique_ptr<Impl> start(const std::optional<std::string>& pattern,
                                                     const Options& options, const Load& load);

    /// A whole call of the library. `work` may take any number of turns.
    void serve(const std::function<void(Caller&)>& work);

    /// While it lives, the caller has the world to itself, and hears the factory's limits.
    class Turn {
    public:
        /// Work that takes many turns polls between them, where a hook may use the world.
        enum class Polls { Within, Between };

        /// It polls while it waits. Throws Failure if this thread has the turn already.
        Turn(Impl& world, Caller& caller, Polls polls = Polls::Within);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        Impl& world_;
        std::unique_lock<std::timed_mutex> lock_;
    };

    /// A call that takes one turn.
    void use(const std::function<void(Caller&)>& work);

    /// The same for an answer about the simulation.
    template <typename Question>
    [[nodiscard]] auto answer(const Question& question) {
        std::invoke_result_t<Question, Simulation&> result{};
        use([&](Caller& /*caller*/) { result = question(*simulation_); });
        return result;
    }

    [[nodiscard]] const MachineOptions& machine() const { return machine_; }
    /// Whether it has a part that a fork() has left behind.
    [[nodiscard]] bool isOrphaned() const { return isOnGpu() && !ThreadedContext::worksInThisProcess(); }

    // The rest are for use within a turn.

    [[nodiscard]] std::unique_ptr<Impl> copy(const MachineOptions& machine, Workload workload);
    /// For a copy that long work steps, while others may use this world. They share a budget, if there is
    /// one.
    [[nodiscard]] MachineOptions machineBeside() const;
    [[nodiscard]] Simulation& simulation() { return *simulation_; }
    [[nodiscard]] const Limits& limits() const { return factory_.limits(); }
    /// For a copy of the cells, with the memory that they leave.
    [[nodiscard]] Limits limitsBeside() const;
    [[nodiscard]] ThreadedContext& context() { return lease_.context(); }

private:
    [[nodiscard]] Limits heardLimits();
    [[nodiscard]] bool isOnGpu() const;

    MachineOptions machine_;
    Hooks hooks_;

    std::timed_mutex queue_;  ///< whoever is next holds it, so that a long run cannot starve them
    std::timed_mutex turn_;
    std::atomic<std::thread::id> threadWithTurn_;
    Caller* caller_ = nullptr;
    Turn::Polls polls_ = Turn::Polls::Within;

    ContextLease lease_;
    EngineFactory factory_;
    std::optional<Simulation> simulation_;
};

[[nodiscard]] inline Integer toInteger(const BigInt& value) {
    return Integer(value.get_str());
}

}  // namespace vida
