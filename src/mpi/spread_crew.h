#pragma once

#include "mpi/ranks.h"
#include "search/soup_search.h"

namespace vida::mpi {

/// All the ranks, as rank 0's `census` sees them. Each follows `options`, and with 0 threads takes its share
/// of its machine's.
[[nodiscard]] std::unique_ptr<SoupCrew> makeSpreadCrew(Ranks& ranks, const SoupFamily& family,
                                                       const MachineOptions& options);

}  // namespace vida::mpi
