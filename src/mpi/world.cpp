#include "mpi/world.h"

#include <mpi.h>

namespace vida::mpi {
namespace {

/// Room for the bytes of several ranks, one after another.
struct Gathered {
    explicit Gathered(std::vector<int> counts) : sizes(std::move(counts)) {
        for (const int size : sizes) {
            starts.push_back(sizeOf(bytes));
            bytes.append(static_cast<std::size_t>(size), '\0');
        }
    }

    [[nodiscard]] std::vector<std::string> byRank() const {
        std::vector<std::string> parts;
        for (std::size_t rank = 0; rank < sizes.size(); ++rank)
            parts.push_back(bytes.substr(starts[rank], sizes[rank]));
        return parts;
    }

    std::vector<int> sizes;
    std::vector<int> starts;
    std::string bytes;
};

std::string receive(int from) {
    MPI_Status status;
    MPI_Probe(from, 0, MPI_COMM_WORLD, &status);
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    MPI_Recv(bytes.data(), size, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return bytes;
}

}  // namespace

int sizeOf(const std::string& bytes) {
    if (bytes.size() > INT32_MAX) MPI_Abort(MPI_COMM_WORLD, 1);
    return static_cast<int>(bytes.size());
}

World::World(int& count, char**& words) {
    int provided = 0;
    MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm local{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &local);
    MPI_Comm_rank(local, &localRank_);
    MPI_Comm_size(local, &localSize_);
    local_ = MPI_Comm_c2f(local);
}

World::~World() {
    MPI_Comm local = MPI_Comm_f2c(local_);
    MPI_Comm_free(&local);
    MPI_Finalize();
}

std::string World::broadcast(std::string bytes) const {
    int size = sizeOf(bytes);
    MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);
    bytes.resize(static_cast<std::size_t>(size));
    MPI_Bcast(bytes.data(), size, MPI_BYTE, 0, MPI_COMM_WORLD);
    return bytes;
}

std::vector<std::string> World::gather(const std::string& bytes) const {
    const int size = sizeOf(bytes);
    std::vector<int> sizes(rank_ == 0 ? size_ : 0);
    MPI_Gather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
    Gathered all(std::move(sizes));
    MPI_Gatherv(bytes.data(), size, MPI_BYTE, all.bytes.data(), all.sizes.data(), all.starts.data(), MPI_BYTE,
                0, MPI_COMM_WORLD);
    return all.byRank();
}

std::vector<std::string> World::exchangeLocally(const std::string& bytes) const {
    MPI_Comm local = MPI_Comm_f2c(local_);
    const int size = sizeOf(bytes);
    std::vector<int> sizes(localSize_);
    MPI_Allgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, local);
    Gathered all(std::move(sizes));
    MPI_Allgatherv(bytes.data(), size, MPI_BYTE, all.bytes.data(), all.sizes.data(), all.starts.data(),
                   MPI_BYTE, local);
    return all.byRank();
}

std::string World::pass(const std::string& bytes, int to, int from) {
    MPI_Request sending{};
    MPI_Isend(bytes.data(), sizeOf(bytes), MPI_BYTE, to == kNobody ? MPI_PROC_NULL : to, 0, MPI_COMM_WORLD,
              &sending);
    std::string received = from == kNobody ? "" : receive(from);
    MPI_Wait(&sending, MPI_STATUS_IGNORE);
    return received;
}

std::string packCells(const Pattern& cells) {
    std::string bytes;
    bytes.reserve(cells.bytes());
    for (const auto& [key, block] : cells.blocks()) bytes.append(pack(key)).append(pack(block));
    return bytes;
}

Pattern unpackCells(std::string_view bytes) {
    Pattern cells;
    for (; !bytes.empty(); bytes.remove_prefix(sizeof(Pattern::Key) + sizeof(Block))) {
        cells.addBlock(unpack<Pattern::Key>(bytes).corner(),
                       unpack<Block>(bytes.substr(sizeof(Pattern::Key))));
    }
    return cells;
}

}  // namespace vida::mpi
