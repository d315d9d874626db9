#pragma once

#include "cli/machine.h"
#include "mpi/world.h"

namespace vida::mpi {

/// A rank's part of the machine that it shares with others.
struct Share {
    Limits limits;
    bool hasGpu = false;  ///< hardware that can compute, or any that the options ask for
};

/// Divides the cores, the host's memory and each GPU's among the ranks that use them. Threads and memory
/// that `options` names are each rank's own. It starts `context` if that may be of use. Every rank must call
/// it, and it throws only once the others no longer wait for this one.
[[nodiscard]] Share takeShare(const World& world, const MachineOptions& options,
                              gl::HeadlessContext& context);

}  // namespace vida::mpi
