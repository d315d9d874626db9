#pragma once

#include "options/arguments.h"
#include "search/soup_search.h"

namespace vida {

using CrewFactory = std::function<std::unique_ptr<SoupCrew>(const SoupFamily&, const Limits&)>;

/// `census`, with a crew of the caller's.
void takeCensusWith(const CrewFactory& makeCrew, const Arguments& arguments);

}  // namespace vida
