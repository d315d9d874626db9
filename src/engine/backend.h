#pragma once

#include <functional>
#include <memory>

#include "core/limits.h"
#include "engine/engine.h"

namespace vida {

/// One value of --engine. backends/backends.cpp has the list.
struct Backend {
    /// What `auto` uses it for.
    enum class Role { None, Cpu, Gpu, HashLife };

    std::string_view name;
    Role role = Role::None;

    /// Throws InputError for a board that does not fit the memory, and Failure if it cannot start.
    std::function<std::unique_ptr<Engine>(const RuleAndGrid&, const Limits&)> make;

    /// Why it cannot run that, in words for the user. Left out, it runs everything.
    std::function<std::optional<std::string>(const RuleAndGrid&)> obstacle;

    /// For Role::Gpu: the bytes that it may use, or nothing if no hardware would run it.
    std::function<std::optional<std::uint64_t>(const Limits&)> hardwareMemory;

    [[nodiscard]] std::optional<std::string> obstacleTo(const RuleAndGrid& ruleAndGrid) const {
        return obstacle ? obstacle(ruleAndGrid) : std::nullopt;
    }
};

}  // namespace vida
