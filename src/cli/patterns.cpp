#include "cli/commands.h"
#include "cli/console.h"
#include "formats/library.h"

namespace vida {

Syntax patternsSyntax() {
    return {"vida patterns", "List the built-in patterns."};
}

void patternsCommand(const Arguments& /*arguments*/) {
    std::string list;
    for (const auto& [name, document] : readBuiltInPatterns()) {
        const Credits& credits = document.description.credits;
        list += fmt::format("{:<19}{} ({})\n", name, credits.comments.at(0), credits.author);
    }
    printResult(list);
}

}  // namespace vida
