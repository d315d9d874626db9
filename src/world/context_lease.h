#pragma once

#include "world/threaded_context.h"

namespace vida {

/// A world's use of OpenGL. A context is slow to start and to compile for, so those that are given back wait
/// for the next world.
class ContextLease {
public:
    explicit ContextLease(std::optional<int> device) : device_(device) {}
    ContextLease(const ContextLease&) = delete;
    ContextLease& operator=(const ContextLease&) = delete;
    ~ContextLease() { giveBack(); }

    /// The same one until giveBack(). Nobody else has it meanwhile.
    [[nodiscard]] ThreadedContext& context();

    /// Nothing of the caller's may be alive in the context.
    void giveBack();

private:
    std::optional<int> device_;
    std::unique_ptr<ThreadedContext> context_;
};

}  // namespace vida
