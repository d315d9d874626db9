#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/limits.h"
#include "engine/engine.h"

// An analysis compares copies of an engine's cells, and a tree of a few lines may expand to terabytes.
namespace vida {

/// At most about what a copy of all the cells takes. `statistics` are the engine's.
[[nodiscard]] double bytesOfCopy(Engine& engine, const Statistics& statistics);

/// Nothing if so many bytes fit beside the engine. Otherwise the end of a sentence: "needs ...".
[[nodiscard]] std::optional<std::string> shortfallOf(double bytes, const Engine& engine,
                                                     const Limits& limits);

/// Throws InputError unless they fit.
void requireRoomToIdentify(double bytes, const Engine& engine, const Limits& limits);

/// An engine that runs a copy aside, on the caller's thread. The caller keeps what it reads within the
/// limits.
[[nodiscard]] std::unique_ptr<Engine> makeSideEngine(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                                     bool oddGeneration, const Limits& limits);

}  // namespace vida
