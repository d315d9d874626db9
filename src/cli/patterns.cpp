#include "cli/commands.h"
#include "cli/console.h"
#include "formats/library.h"
#include "volume/formats/files.h"

namespace vida {

Syntax patternsSyntax() {
    return {
        .name = "vida patterns",
        .summary = "List the built-in patterns. Any of their names may be the PATTERN of another command."};
}

void patternsCommand(const Arguments& /*arguments*/) {
    std::string list;
    const auto add = [&](std::string_view name, const Credits& credits) {
        list += fmt::format("{:<19}{} ({})\n", name, credits.comments.at(0), credits.author);
    };
    for (const auto& [name, document] : readBuiltInPatterns()) add(name, document.description.credits);
    for (const EmbeddedFile& file : builtInVolumes())
        add(file.name, openVolume(inputOf(file), std::nullopt, {})->credits());
    printResult(list);
}

}  // namespace vida
