#pragma once

#include "analysis/identify.h"
#include "support/cells.h"

namespace vida {

Pattern builtIn(const std::string& name);

Verdict verdictOn(const Pattern& cells, const std::string& ruleAndGrid = "B3/S23",
                  std::optional<std::int64_t> limit = {});

/// Such as "8 block, 1 xp2_7, ".
std::string textOf(std::span<const CensusEntry> census);

/// An apgcode is xs and a still life's population, xp and an oscillator's period, or xq and a spaceship's.
/// This holds the cells that follow to that claim, with the reference engine. It also expects them to be one
/// object, with that very code.
void expectApgcodeIsTrue(const std::string& apgcode, const RuleAndGrid& ruleAndGrid = {});

}  // namespace vida
