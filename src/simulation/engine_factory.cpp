#include "simulation/engine_factory.h"

#include <algorithm>

#include "core/errors.h"

namespace vida {
namespace {

using Role = Backend::Role;

/// What a CPU thread does, in cell updates, while a GPU's driver starts and compiles.
constexpr double kWorkPerThreadToRepayGpu = 3e10;

/// A cell that takes a byte costs the CPU at least as much as so many that take a bit.
constexpr double kWorkPerByteCell = 16;

/// On a smaller board a pass is over before a GPU could have begun it. The plane needs more, since its
/// tiles report to the host.
constexpr double kCellsToRepayGpuOnBoard = 1 << 20;
constexpr double kCellsToRepayGpuOnPlane = 1 << 24;

/// A board on the GPU has margins.
constexpr double kGpuOverhead = 1.1;

}  // namespace

const Backend& EngineFactory::backend(std::string_view name) const {
    const auto found = std::ranges::find(backends_, name, &Backend::name);
    if (found == backends_.end()) throw std::logic_error("no backend has that name");
    return *found;
}

const Backend& EngineFactory::backend(Role role) const {
    const auto found = std::ranges::find(backends_, role, &Backend::role);
    if (found == backends_.end()) throw std::logic_error("no backend has that role");
    return *found;
}

const Backend& EngineFactory::choose(const RuleAndGrid& ruleAndGrid, double cells, Workload workload) const {
    if (choice_.named) return backend(*choice_.named);
    if (*gpuIsAtFault_) return backend(Role::Cpu);
    const bool wantsGpu = choice_.prefersGpu || gpuWouldPay(ruleAndGrid, cells, workload);
    return backend(wantsGpu && !backend(Role::Gpu).obstacleTo(ruleAndGrid) ? Role::Gpu : Role::Cpu);
}

bool EngineFactory::gpuWouldPay(const RuleAndGrid& ruleAndGrid, double cells, Workload workload) const {
    const auto& [rule, topology] = ruleAndGrid;
    const bool bounded = topology.isBounded();
    if (bounded) cells = topology.extent().area();
    if (cells < (bounded ? kCellsToRepayGpuOnBoard : kCellsToRepayGpuOnPlane)) return false;

    const double bytes = cells * bytesPerCell(rule);
    const bool tooLargeForCpu = bounded && bytes > static_cast<double>(limits_.memory);
    const double work = cells * workload.generations * (rule.isLifeLike() ? 1 : kWorkPerByteCell);
    const bool longEnough = work >= kWorkPerThreadToRepayGpu * limits_.threads;
    if (!longEnough && !tooLargeForCpu) return false;

    const auto memory = backend(Role::Gpu).hardwareMemory(limits_);
    return memory && kGpuOverhead * bytes < static_cast<double>(*memory);
}

bool EngineFactory::isTooSmallToStayOnGpu(double cells) const {
    constexpr double kShrinkageToLeave = 4;  // so that a pattern near the line does not go to and fro
    return !choice_.prefersGpu && kShrinkageToLeave * cells < kCellsToRepayGpuOnPlane;
}

bool EngineFactory::mayTryHashLife(const RuleAndGrid& ruleAndGrid) const {
    return !choice_.named && !backend(Role::HashLife).obstacle(ruleAndGrid);
}

std::unique_ptr<Engine> EngineFactory::make(const Backend& backend, const RuleAndGrid& ruleAndGrid) const {
    ruleAndGrid.check();
    if (const auto obstacle = backend.obstacleTo(ruleAndGrid)) throw InputError("{}", *obstacle);
    try {
        return backend.make(ruleAndGrid, limits_);
    } catch (const DeviceFault& fault) {
        if (!choice_.named) throw;
        throw DeviceFault("{}; try --engine cpu", fault.what());
    }
}

EngineFactory::Made EngineFactory::makeOrFallBack(const Backend& backend,
                                                  const RuleAndGrid& ruleAndGrid) const {
    try {
        return {&backend, make(backend, ruleAndGrid)};
    } catch (const DeviceFault& fault) {
        if (choice_.named) throw;
        if (!gpuIsAtFault_->exchange(true))
            limits_.notify(fmt::format("{}; going on with the CPU", fault.what()));
    }
    const Backend& cpu = this->backend(Role::Cpu);
    return {&cpu, make(cpu, ruleAndGrid)};
}

}  // namespace vida
