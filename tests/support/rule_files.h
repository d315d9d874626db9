#pragma once

#include <fmt/core.h>

#include <string>

namespace vida {

/// A rule file with three states. A 1 becomes a 2, and a 2 becomes `afterTwo`. A 1 is born east of a 1.
[[nodiscard]] inline std::string cometRuleFile(int afterTwo = 0, std::string_view name = "Comet") {
    return fmt::format(
        "@RULE {}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
        "var a={{0,1,2}}\nvar b={{0,1,2}}\n0,1,a,1\n1,a,b,2\n2,a,b,{}\n@COLORS\n1 10 20 30\n",
        name, afterTwo);
}

}  // namespace vida
