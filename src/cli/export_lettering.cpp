#include "cli/export_lettering.h"

namespace vida {

std::span<const Option> letteringOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"--caption", "TEXT", "Such as 'Generation {generation}, {population} cells'"},
    });
    return kOptions;
}

Lettering readLettering(const Arguments& arguments) {
    return {arguments.text("--caption").value_or("")};
}

}  // namespace vida
