#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/object_classifier.h"
#include "analysis/trajectory.h"
#include "core/limits.h"
#include "engine/engine.h"

namespace vida {

/// In place of the apgcode of what does not repeat alone on the plane.
inline constexpr std::string_view kPathological = "PATHOLOGICAL";

struct CensusEntry {
    std::optional<std::string> name;
    std::string apgcode;  ///< Catagolue's, or kPathological; empty where they are not defined
    std::uint64_t count = 0;

    [[nodiscard]] bool hasApgcode() const { return !apgcode.empty() && apgcode != kPathological; }
    bool operator==(const CensusEntry&) const = default;
};

/// One for each object of a kind.
using Trajectories = std::vector<Trajectory>;

/// The objects in a Life-like pattern whose parts repeat within `period` generations, the commonest first.
/// Neighbours that would run just the same alone count as separate objects. What is too large, whether in
/// itself or for the limits' memory, is left out, and the limits' listener hears why. `trajectories` gains
/// those of each entry, in the same order.
[[nodiscard]] std::vector<CensusEntry> takeCensus(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                                  bool oddGeneration, std::int64_t period,
                                                  const Limits& limits,
                                                  std::vector<Trajectories>* trajectories = nullptr);

/// The same for what a pattern on the plane has left behind, as it grows with that period: the objects that
/// nothing comes near for a whole period more.
[[nodiscard]] std::vector<CensusEntry> takeCensusOfWake(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                                        bool oddGeneration, std::int64_t period,
                                                        const Limits& limits,
                                                        std::vector<Trajectories>* trajectories = nullptr);

}  // namespace vida
