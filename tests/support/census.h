#pragma once

#include "support/process.h"

namespace vida {

/// A rule file with two states, under which a cell is born east of a live one, and none dies.
[[nodiscard]] inline std::string eastRuleFile() {
    return "@RULE East\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\nvar a={0,1}\n0,1,a,1\n";
}

/// The JSON of a census, less the one field that depends on the clock.
[[nodiscard]] inline std::string withoutSeconds(std::string report) {
    const std::size_t start = report.find("\"seconds\"");
    if (start != std::string::npos) report.erase(start, report.find(',', start) - start);
    return report;
}

}  // namespace vida
