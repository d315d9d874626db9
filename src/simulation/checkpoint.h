#pragma once

#include "simulation/storage.h"

namespace vida {

/// A run that can be taken up again. Its file is an ordinary pattern file, whose comments also hold the
/// job and a checksum.
class Checkpoint {
public:
    /// The job is to run `setup` for `generations`. With `anySeed`, a soup's seed is not part of it.
    Checkpoint(std::filesystem::path path, Storage& storage, const Setup& setup, const BigInt& generations,
               bool anySeed);

    struct Opened {
        LoadedSimulation started;
        BigInt target;  ///< the generation at which the job ends
        std::optional<std::uint64_t> seed;
        bool resumed = false;
    };

    /// From the file if there is one, else from the start. Throws InputError, and leaves the file alone,
    /// if it is damaged or belongs to another job.
    [[nodiscard]] Opened open(Machine& machine);

    void save(const Simulation& simulation) const;

private:
    [[nodiscard]] Opened resume(Machine& machine);
    [[nodiscard]] std::string digest(Engine& engine) const;

    std::filesystem::path path_;
    Storage& storage_;
    Setup setup_;
    BigInt generations_;
    std::string job_;
    BigInt target_;
    std::optional<std::uint64_t> seed_;
};

}  // namespace vida
