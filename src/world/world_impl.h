#pragma once

#include "backends/backends.h"
#include "options/arguments.h"
#include "simulation/setup.h"
#include "vida/vida.h"
#include "volume/export/volume_request.h"
#include "volume/setup.h"
#include "world/caller.h"
#include "world/context_lease.h"

namespace vida {

/// What a World owns, and the turns in which its callers have it.
class World::Impl {
public:
    Impl(const MachineOptions& machine, Hooks hooks);

    /// Where a new world's cells come from.
    struct Source {
        std::optional<std::string> pattern;  ///< names them, unless the options make them
        std::function<bool()> isVolume;      ///< if they are in memory; else the command line's rules decide
        std::function<LoadedSimulation(const EngineFactory&, const Setup&)> loadFlat;
        std::function<LoadedVolume(const VolumeFactory&, VolumeSetup)> loadVolume;
    };
    [[nodiscard]] static std::unique_ptr<Impl> start(const Source& source, const Options& options);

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

    /// The same for an answer about the simulation, or else the volume.
    template <typename Question, typename VolumeQuestion>
    [[nodiscard]] auto answer(const Question& question, const VolumeQuestion& ofVolume) {
        std::invoke_result_t<Question, Simulation&> result{};
        use([&](Caller& /*caller*/) { result = isVolume() ? ofVolume(volume()) : question(simulation()); });
        return result;
    }

    /// These refuse the other kind of world. `method` is the flat one's name.
    template <typename Question>
    [[nodiscard]] auto answerIfFlat(std::string_view method, const Question& question) {
        std::invoke_result_t<Question, Simulation&> result{};
        use([&](Caller& /*caller*/) {
            requireFlat(method);
            result = question(simulation());
        });
        return result;
    }
    template <typename Question>
    [[nodiscard]] auto answerInVolume(std::string_view method, const Question& question) {
        std::invoke_result_t<Question, VolumeEngine&> result{};
        use([&](Caller& /*caller*/) {
            requireVolume(method);
            result = question(volume());
        });
        return result;
    }
    void requireFlat(std::string_view method) const;
    void requireVolume(std::string_view method) const;

    /// It never changes.
    [[nodiscard]] bool isVolume() const { return volume_ != nullptr; }
    [[nodiscard]] const MachineOptions& machine() const { return machine_; }
    /// Whether it has a part that a fork() has left behind.
    [[nodiscard]] bool isOrphaned() const { return isOnGpu() && !ThreadedContext::worksInThisProcess(); }

    /// Takes a picture's or a film's arguments, for a box or a stack. `work` gets the solid to draw and step.
    using SolidWork =
        std::function<void(VolumeEngine&, const VolumeExportRequest&, gl::Context&, const Limits&)>;
    void drawSolid(Caller& caller, const Arguments& arguments, const SolidWork& work);

    // The rest are for use within a turn.

    [[nodiscard]] std::unique_ptr<Impl> copy(const MachineOptions& machine, Workload workload);
    /// For a copy that long work steps, while others may use this world. They share a budget, if there is
    /// one.
    [[nodiscard]] MachineOptions machineBeside() const;
    [[nodiscard]] Simulation& simulation() { return *simulation_; }
    [[nodiscard]] VolumeEngine& volume() { return *volume_; }
    [[nodiscard]] const Credits& creditsOfVolume() const { return creditsOfVolume_; }
    [[nodiscard]] const Limits& limits() const { return factory_.limits(); }
    /// For a copy of the cells, with the memory that they leave.
    [[nodiscard]] Limits limitsBeside() const;
    [[nodiscard]] ThreadedContext& context() { return lease_.context(); }

private:
    void startFlat(const Source& source, const Arguments& arguments);
    void startVolume(const Source& source, const Arguments& arguments, const Options& options);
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
    VolumeFactory volumes_;
    // A world has one of these two.
    std::optional<Simulation> simulation_;
    std::unique_ptr<VolumeEngine> volume_;
    Credits creditsOfVolume_;
};

/// Throws InputError if the array has no depth.
[[nodiscard]] LoadedVolume loadArray(const VolumeFactory& factory, VolumeSetup setup, const Array& cells);

[[nodiscard]] inline Integer toInteger(const BigInt& value) {
    return Integer(value.toString());
}

}  // namespace vida
