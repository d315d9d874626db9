#pragma once

#include <string>
#include <string_view>

#include "core/topology.h"
#include "rules/rule.h"

namespace vida {

/// The laws of a simulation: a rule and a shape. Golly writes both in one string, "B3/S23:T64,64".
struct RuleAndGrid {
    Rule rule;
    Topology topology;

    /// Throws InputError.
    [[nodiscard]] static RuleAndGrid parse(std::string_view text) {
        const std::size_t colon = text.find(':');
        return {Rule::parse(text.substr(0, colon)),
                colon == std::string_view::npos ? Topology() : Topology::parse(text.substr(colon + 1))};
    }

    [[nodiscard]] std::string name() const { return rule.name() + topology.suffix(); }

    bool operator==(const RuleAndGrid&) const = default;
};

}  // namespace vida
