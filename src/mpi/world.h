#pragma once

#include <string>
#include <vector>

#include "core/pattern.h"

// The ranks of the job, and the few ways in which they talk. A fault in MPI itself ends the job.
namespace vida::mpi {

class World {
public:
    static constexpr int kNobody = -1;

    World(int& count, char**& words);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    [[nodiscard]] int rank() const { return rank_; }
    [[nodiscard]] int size() const { return size_; }
    /// Among the ranks on this machine.
    [[nodiscard]] int localRank() const { return localRank_; }
    [[nodiscard]] int localSize() const { return localSize_; }

    /// Gives every rank the bytes of rank 0.
    [[nodiscard]] std::string broadcast(std::string bytes) const;
    /// Gives rank 0 the bytes of every rank.
    [[nodiscard]] std::vector<std::string> gather(const std::string& bytes) const;
    /// Gives every rank on this machine the bytes of each of them, its own included.
    [[nodiscard]] std::vector<std::string> exchangeLocally(const std::string& bytes) const;
    /// Sends to one rank while receiving from another. Either may be kNobody.
    [[nodiscard]] static std::string pass(const std::string& bytes, int to, int from);

private:
    int rank_ = 0, size_ = 1, localRank_ = 0, localSize_ = 1;
    int local_ = 0;  ///< the communicator of this machine's ranks, as Fortran holds it
};

/// MPI counts in ints. More bytes than that end the job.
[[nodiscard]] int sizeOf(const std::string& bytes);

// Ranks are taken to be the same program on the same kind of machine, so values travel as their bytes.
template <typename Value>
[[nodiscard]] std::string pack(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Value>
[[nodiscard]] Value unpack(std::string_view bytes) {
    std::array<char, sizeof(Value)> copy{};
    bytes.copy(copy.data(), copy.size());
    return std::bit_cast<Value>(copy);
}

[[nodiscard]] std::string packCells(const Pattern& cells);
[[nodiscard]] Pattern unpackCells(std::string_view bytes);

}  // namespace vida::mpi
