#pragma once

#include "gl/context.h"
#include "platform/parallel.h"
#include "simulation/engine_factory.h"

namespace vida {

[[nodiscard]] inline bool isGpuEngine(std::string_view name) {
    return name == "gpu" || name == "fragment";
}

/// The command line's machine options.
struct MachineOptions {
    std::optional<std::string> engine;  ///< left out, it is `auto`
    int threads = availableThreads();
    std::optional<int> device;
    std::optional<std::uint64_t> memory;

    [[nodiscard]] bool namesGpuEngine() const { return engine && isGpuEngine(*engine); }
    [[nodiscard]] bool asksForGpu() const { return namesGpuEngine() || device; }

    /// With no `memory`, most of what is free now. They have no watcher.
    [[nodiscard]] Limits limits() const;
};

/// Every engine. Those on the GPU use `context`, which must outlive them, and start it when they need it.
[[nodiscard]] std::vector<Backend> allBackends(gl::Context& context);
[[nodiscard]] std::vector<std::string_view> backendNames();

[[nodiscard]] EngineFactory makeEngineFactory(const MachineOptions& options, gl::Context& context,
                                              const Limits& limits);

/// The same, with a context that is asked for only when the GPU is wanted.
using ContextSource = std::function<gl::Context&()>;
[[nodiscard]] EngineFactory makeEngineFactory(const MachineOptions& options, const ContextSource& context,
                                              const Limits& limits);

/// What a new engine on that GPU may use for its cells, beside those that there are.
[[nodiscard]] std::uint64_t gpuMemoryFor(gl::Context& context, const Limits& limits);

}  // namespace vida
