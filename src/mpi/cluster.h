#pragma once

#include "mpi/ranks.h"
#include "simulation/storage.h"

namespace vida::mpi {

/// All the ranks, as rank 0's `run` sees them: a machine whose engine is spread over them.
class Cluster final : public Machine, public Storage {
public:
    /// With 0 threads, each rank takes its share of its machine's.
    Cluster(Ranks& ranks, const MachineOptions& options)
        : Machine({.engine = EngineKind::Cpu, .memory = options.memory}),
          ranks_(ranks),
          rankOptions_(options) {}

    [[nodiscard]] std::unique_ptr<Engine> make(EngineKind kind, const RuleAndGrid& ruleAndGrid) override;

    [[nodiscard]] LoadedSimulation start(Machine& machine, const Setup& setup, double generations) override;
    void checkName(const std::filesystem::path& path) const override;
    [[nodiscard]] Notices save(const Simulation& simulation, const std::filesystem::path& path) override;
    void saveCompactly(Engine& engine, const Description& description,
                       const std::filesystem::path& path) override;
    [[nodiscard]] std::uint64_t checksum(Engine& engine) override;

private:
    [[nodiscard]] std::optional<LoadedSimulation> loadPbm(const Setup& setup);

    Ranks& ranks_;
    MachineOptions rankOptions_;
};

}  // namespace vida::mpi
