#pragma once

#include <memory>
#include <optional>

#include "engine/engine.h"
#include "gl/headless.h"
#include "platform/parallel.h"

namespace vida {

struct MachineOptions {
    std::optional<EngineKind> engine;  ///< left out, it is `auto`
    int threads = availableThreads();
    std::optional<int> device;
    std::optional<std::uint64_t> memory;
};

/// The processors and memory at hand, and the choice among them. It must outlive its engines.
class Machine {
public:
    /// Starts OpenGL, without a window, only when something needs it.
    explicit Machine(const MachineOptions& options);
    /// Uses the context that is current.
    Machine(const MachineOptions& options, gl::Device device);
    virtual ~Machine() = default;

    [[nodiscard]] const MachineOptions& options() const { return options_; }
    [[nodiscard]] const gl::Device& device();
    /// Ends a context that device() started. No engine may be using it.
    void closeDevice();

    /// What an engine may use for its cells.
    [[nodiscard]] std::uint64_t memory() const { return memory_; }
    [[nodiscard]] std::uint64_t memoryFor(EngineKind kind);

    /// The named engine, or else the better of the GPU and the CPU for `work` cell updates.
    [[nodiscard]] EngineKind choose(const RuleAndGrid& ruleAndGrid, double work);

    [[nodiscard]] virtual std::unique_ptr<Engine> make(EngineKind kind, const RuleAndGrid& ruleAndGrid);

private:
    [[nodiscard]] bool hasHardwareGpu();

    MachineOptions options_;
    std::uint64_t memory_;
    std::unique_ptr<gl::HeadlessContext> headless_;
    std::optional<gl::Device> device_;
    std::optional<bool> hardware_;
};

}  // namespace vida
