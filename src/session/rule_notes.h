#pragma once

#include <string>

#include "rules/rule.h"

// What the window says about rules, and about cells that pass from one to another.
namespace vida {

inline constexpr std::size_t kLongestBriefName = 60;

/// Its canonical spelling, or the start of that and "...". A weighted rule's may run to megabytes.
[[nodiscard]] std::string briefSpelling(const Rule& rule, std::size_t longest = kLongestBriefName);

/// The same, but a well-known rule that is not Life-like goes by its name, such as Bosco.
[[nodiscard]] std::string briefName(const Rule& rule, std::size_t longest = kLongestBriefName);

/// Whether live cells evolve alike under both, as they do under Life and LifeHistory.
[[nodiscard]] bool evolveAlike(const Rule& one, const Rule& other);

/// What Rule::statesUnder() did to the states that `to` lacks.
[[nodiscard]] std::string foldingNote(const Rule& from, const Rule& to);

}  // namespace vida
