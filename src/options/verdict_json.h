#pragma once

#include "analysis/identify.h"

namespace vida {

/// What `identify --json` prints. `rule` is the one that the pattern started under.
[[nodiscard]] std::string jsonOfVerdict(const Verdict& verdict, const std::string& rule,
                                        std::optional<std::uint64_t> seed);

}  // namespace vida
