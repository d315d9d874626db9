// The one list of engines. --engine, its help and `auto` all follow it.
#include "backends/backends.h"

#include "core/errors.h"
#include "engine/cpu/cpu_engine.h"
#include "engine/hashlife/hashlife_engine.h"
#include "engine/reference/reference_engine.h"
#include "gpu/compute/compute_engine.h"
#include "gpu/fragment/fragment_engine.h"
#include "gpu/gl_thread_engine.h"
#include "gpu/states/state_board.h"
#include "platform/folders.h"
#include "platform/memory.h"

namespace vida {
namespace {

std::uint64_t mostOf(std::uint64_t bytes) {
    return bytes / 8 * 7;
}

std::unique_ptr<Engine> makeFragment(gl::Context& context, const RuleAndGrid& ruleAndGrid,
                                     const Limits& limits, std::string_view name) {
    const std::uint64_t memory = gpuMemoryFor(context, limits);
    const auto make = ruleAndGrid.rule.isLifeLike() ? makeFragmentEngine : makeStateBoard;
    return makeOnGlThread(context, [&] { return make(ruleAndGrid, context, memory, name); });
}

std::unique_ptr<Engine> makeCompute(gl::Context& context, const RuleAndGrid& ruleAndGrid,
                                    const Limits& limits) {
    ComputeSettings settings{.context = &context,
                             .limits = limits.withMemory(gpuMemoryFor(context, limits)),
                             .cacheFolder = cacheFolder()};
    if (context.frameBudget()) settings.limits.watcher = nullptr;  // it is not for the window's thread
    return makeOnGlThread(context, [&] { return makeComputeEngine(ruleAndGrid, settings); });
}

/// In place of a compute engine that has failed so. Throws that again if the fragment engine will not do.
std::unique_ptr<Engine> fallBackToFragment(gl::Context& context, const RuleAndGrid& ruleAndGrid,
                                           const Limits& limits, const DeviceFault& fault) {
    if (obstacleToFragmentEngine(ruleAndGrid)) throw fault;
    try {
        auto engine = makeFragment(context, ruleAndGrid, limits, "gpu");
        if (context.isFirstMention("fragment"))
            limits.notify(fmt::format("{}; going on with the fragment engine", fault.what()));
        return engine;
    } catch (const InputError&) {
        throw fault;  // the board is too large for it
    }
}

/// For a Life-like rule the compute engine, or the fragment engine where compute shaders are missing or
/// wrong.
std::unique_ptr<Engine> makeBestOnGpu(gl::Context& context, const RuleAndGrid& ruleAndGrid,
                                      const Limits& limits) {
    if (!ruleAndGrid.rule.isLifeLike()) return makeFragment(context, ruleAndGrid, limits, "gpu");
    const gl::Device& device = context.device();
    if (!device.canCompute && obstacleToFragmentEngine(ruleAndGrid)) {
        throw DeviceFault(
            "{} has OpenGL {}, and without 4.3 the GPU runs only a --board with wrapped or dead edges",
            device.name, device.version);
    }
    if (!device.canCompute) return makeFragment(context, ruleAndGrid, limits, "gpu");
    try {
        return makeCompute(context, ruleAndGrid, limits);
    } catch (const DeviceFault& fault) {
        return fallBackToFragment(context, ruleAndGrid, limits, fault);
    }
}

std::vector<Backend> backendsOn(const ContextSource& context) {
    using Role = Backend::Role;
    return {
        {.name = "gpu",
         .role = Role::Gpu,
         .make = [context](const RuleAndGrid& ruleAndGrid,
                           const Limits& limits) { return makeBestOnGpu(context(), ruleAndGrid, limits); },
         .obstacle =
             [](const RuleAndGrid& ruleAndGrid) {
                 return ruleAndGrid.rule.isLifeLike() ? std::nullopt : obstacleToStateBoard(ruleAndGrid);
             },
         .hardwareMemory = [context](const Limits& limits) -> std::optional<std::uint64_t> {
             if (!context().isHardware() || !context().device().canCompute) return std::nullopt;
             return gpuMemoryFor(context(), limits);
         }},
        {.name = "fragment",
         .make =
             [context](const RuleAndGrid& ruleAndGrid, const Limits& limits) {
                 return makeFragment(context(), ruleAndGrid, limits, "fragment");
             },
         .obstacle =
             [](const RuleAndGrid& ruleAndGrid) {
                 return ruleAndGrid.rule.isLifeLike() ? obstacleToFragmentEngine(ruleAndGrid)
                                                      : obstacleToStateBoard(ruleAndGrid);
             }},
        {.name = "cpu",
         .role = Role::Cpu,
         .make =
             [](const RuleAndGrid& ruleAndGrid, const Limits& limits) {
                 return makeCpuEngine(ruleAndGrid, {limits.threads, limits.memory});
             }},
        {.name = "hashlife",
         .role = Role::HashLife,
         .make = [](const RuleAndGrid& ruleAndGrid,
                    const Limits& limits) { return makeHashLifeEngine(ruleAndGrid, limits.memory); },
         .obstacle = obstacleToHashLife},
        {.name = "reference",
         .make = [](const RuleAndGrid& ruleAndGrid,
                    const Limits& limits) { return makeReferenceEngine(ruleAndGrid, limits.memory); }},
    };
}

}  // namespace

std::vector<Backend> allBackends(gl::Context& context) {
    return backendsOn([&]() -> gl::Context& { return context; });
}

std::vector<std::string_view> backendNames() {
    gl::Context unused;
    std::vector<std::string_view> names;
    for (const Backend& backend : allBackends(unused)) names.push_back(backend.name);
    return names;
}

Limits MachineOptions::limits() const {
    return {.memory = std::min(memory.value_or(UINT64_MAX), mostOf(availableMemory())),
            .threads = threads,
            .gpuMemory = memory};
}

EngineFactory makeEngineFactory(const MachineOptions& options, gl::Context& context, const Limits& limits) {
    return makeEngineFactory(
        options, [&]() -> gl::Context& { return context; }, limits);
}

EngineFactory makeEngineFactory(const MachineOptions& options, const ContextSource& context,
                                const Limits& limits) {
    return {backendsOn(context), {.named = options.engine, .prefersGpu = options.device.has_value()}, limits};
}

std::uint64_t gpuMemoryFor(gl::Context& context, const Limits& limits) {
    const std::optional<std::uint64_t> free = context.freeMemory();
    if (free && context.device().ownMemory)
        return std::min(limits.gpuMemory.value_or(UINT64_MAX), mostOf(*free));

    // The rest share the host's memory, some of which their driver has taken by now.
    const std::uint64_t ofHost = std::min(limits.memory, mostOf(availableMemory()));
    if (!free || limits.gpuMemory) return ofHost;
    // Besides the memory that is set aside for it, Linux lets an AMD APU have half of the host's.
    return std::min(ofHost, mostOf(*free) + availableMemory() / 2);
}

}  // namespace vida
