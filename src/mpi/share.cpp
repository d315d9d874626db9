#include "mpi/share.h"

#include <algorithm>

namespace vida::mpi {
namespace {

struct UsedGpu {
    std::string identity;
    std::uint64_t memory;  ///< what one rank alone could take
};

std::optional<UsedGpu> startGpu(const MachineOptions& options, gl::HeadlessContext& context) {
    if (options.engine && !options.namesGpuEngine()) return std::nullopt;
    if (!context.isHardware()) return std::nullopt;
    if (!context.device().canCompute && !options.asksForGpu()) return std::nullopt;
    return UsedGpu{context.identity(), gpuMemoryFor(context, options.limits())};
}

int shareCores(const World& world) {
    const CoreSet own = allowedCores();
    std::vector<CoreSet> all;
    for (const std::string& bytes : world.exchangeLocally(pack(own))) all.push_back(unpack<CoreSet>(bytes));
    return threadsAmong(all, own, cpuQuota());
}

}  // namespace

Share takeShare(const World& world, const MachineOptions& options, gl::HeadlessContext& context) {
    std::optional<UsedGpu> gpu;
    std::exception_ptr failure;
    try {
        gpu = startGpu(options, context);
    } catch (...) {
        failure = std::current_exception();
    }

    // All ranks measure free memory before the exchange, and so before any of them takes its share.
    Limits limits = options.limits();
    limits.listener = [rank = world.rank()](std::string_view notice) {
        printNotice(fmt::format("rank {}: {}", rank, notice));
    };
    const std::vector<std::string> gpusInUse = world.exchangeLocally(gpu ? gpu->identity : "");
    const int threads = shareCores(world);
    if (failure) std::rethrow_exception(failure);

    if (options.threads == 0) limits.threads = threads;
    if (!options.memory) limits.memory /= world.localSize();
    if (!options.memory && gpu) {
        const std::uint64_t gpuShare = gpu->memory / std::ranges::count(gpusInUse, gpu->identity);
        if (context.device().ownMemory) {
            limits.gpuMemory = gpuShare;
        } else {
            limits.memory = std::min(limits.memory, gpuShare);
        }
    }
    return {limits, gpu.has_value()};
}

}  // namespace vida::mpi
