#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "engine/engine.h"

// An analysis compares copies of an engine's cells, and a tree of a few lines may expand to terabytes.
namespace vida {

/// At most about what a copy of all the cells takes. `statistics` are the engine's.
[[nodiscard]] double bytesOfCopy(Engine& engine, const Statistics& statistics);

/// Nothing if so many bytes fit beside the `used` bytes of an engine. Otherwise the end of a sentence:
/// "needs ...".
[[nodiscard]] std::optional<std::string> shortfallOf(double bytes, std::uint64_t used, const Limits& limits);
[[nodiscard]] inline std::optional<std::string> shortfallOf(double bytes, const Engine& engine,
                                                            const Limits& limits) {
    return shortfallOf(bytes, engine.memoryUsed(), limits);
}

/// Throws InputError unless they fit.
void requireRoomToIdentify(double bytes, const Engine& engine, const Limits& limits);

/// An engine that runs a copy aside, on the caller's thread. The caller keeps what it reads within the
/// limits.
[[nodiscard]] std::unique_ptr<Engine> makeSideEngine(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                                     bool oddGeneration, const Limits& limits);

/// The cells of `count` generations in a row, starting with `cells`. It stops sooner if the limits' memory
/// would not hold them and `bytesPerCell` more for each cell of each.
[[nodiscard]] std::vector<Pattern> phasesOf(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                            bool oddGeneration, std::int64_t count, const Limits& limits,
                                            std::uint64_t bytesPerCell = 0);

}  // namespace vida
