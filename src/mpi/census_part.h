#pragma once

#include "search/soup_pool.h"

namespace vida::mpi {

[[nodiscard]] std::string packFamily(const SoupFamily& family);
[[nodiscard]] SoupFamily unpackFamily(std::string_view bytes);

/// A block of soups, and the rank that is to settle it.
struct Assignment {
    int rank = 0;
    SeedRange block;
};

/// One rank's part in a census. Its threads work on while the ranks talk.
class CensusPart {
public:
    CensusPart(int rank, const SoupFamily& family, const Limits& limits)
        : rank_(rank), pool_(family, limits) {}

    [[nodiscard]] int threads() const { return pool_.threads(); }

    /// Takes its own from some packed Assignments, and waits a moment. Gives the tallies that are done, in
    /// any order, each encoded and followed by a zero byte.
    [[nodiscard]] std::string trade(std::string_view assignments);

private:
    int rank_;
    SoupPool pool_;
    std::vector<std::future<SoupTally>> tallies_;
};

}  // namespace vida::mpi
