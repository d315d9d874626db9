#include "simulation/machine.h"

#include "core/errors.h"
#include "engine/cpu/cpu_engine.h"
#include "engine/hashlife/hashlife_engine.h"
#include "engine/reference/reference_engine.h"
#include "gpu/compute/compute_engine.h"
#include "platform/memory.h"

namespace vida {
namespace {

/// What a CPU thread does, in cell updates, while a GPU's driver starts and compiles.
constexpr double kWorkPerThreadToRepayGpu = 3e10;

/// On a smaller board a pass is over before a GPU could have begun it.
constexpr double kCellsToRepayGpu = 1 << 20;

std::uint64_t mostOf(std::uint64_t bytes) {
    return bytes / 8 * 7;
}

}  // namespace

Machine::Machine(const MachineOptions& options)
    : options_(options), memory_(std::min(options.memory.value_or(UINT64_MAX), mostOf(availableMemory()))) {}

Machine::Machine(const MachineOptions& options, gl::Device device) : Machine(options) {
    device_ = std::move(device);
}

const gl::Device& Machine::device() {
    if (!device_) {
        headless_ = std::make_unique<gl::HeadlessContext>(options_.device);
        device_ = headless_->device();
    }
    return *device_;
}

void Machine::closeDevice() {
    headless_.reset();
    device_.reset();
}

std::uint64_t Machine::memoryFor(EngineKind kind) {
    if (kind != EngineKind::Gpu) return memory_;
    if (const auto free = device().freeMemory)
        return std::min(options_.memory.value_or(UINT64_MAX), mostOf(*free));
    // The rest share the host's memory, some of which their driver has taken by now.
    return std::min(memory_, mostOf(availableMemory()));
}

bool Machine::hasHardwareGpu() {
    if (!hardware_) {
        try {
            hardware_ = (device_ || gl::HeadlessContext::hardwareCount() > 0) && device().hardware &&
                        device().canCompute;
        } catch (const Failure&) {
            hardware_ = false;
        }
    }
    return *hardware_;
}

EngineKind Machine::choose(const RuleAndGrid& ruleAndGrid, double work) {
    if (options_.engine) return *options_.engine;
    if (options_.device) return EngineKind::Gpu;
    const double cells = ruleAndGrid.topology.extent().area();
    if (cells < kCellsToRepayGpu) return EngineKind::Cpu;
    const bool bounded = ruleAndGrid.topology.isBounded();
    const bool tooLargeForCpu = bounded && cells / 4 > static_cast<double>(memory_);
    if ((work < kWorkPerThreadToRepayGpu * options_.threads && !tooLargeForCpu) || !hasHardwareGpu())
        return EngineKind::Cpu;
    const bool fits = !bounded || 1.1 * cells / 4 < static_cast<double>(memoryFor(EngineKind::Gpu));
    return fits ? EngineKind::Gpu : EngineKind::Cpu;
}

std::unique_ptr<Engine> Machine::make(EngineKind kind, const RuleAndGrid& ruleAndGrid) {
    switch (kind) {
        case EngineKind::Gpu:
            return makeComputeEngine(ruleAndGrid, {device(), memoryFor(kind)});
        case EngineKind::Cpu:
            return makeCpuEngine(ruleAndGrid, {options_.threads, memory_});
        case EngineKind::HashLife:
            return makeHashLifeEngine(ruleAndGrid, memory_);
        default:
            return makeReferenceEngine(ruleAndGrid, memory_);
    }
}

}  // namespace vida
