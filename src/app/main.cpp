#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"

namespace vida {
namespace {

struct Command {
    std::string_view word;
    Syntax (*syntax)();
    void (*perform)(const Arguments&);
};

constexpr auto kCommands = std::to_array<Command>({
    {"watch", watchSyntax, watchCommand},
    {"run", runSyntax, runCommand},
    {"export", exportSyntax, exportCommand},
    {"identify", identifySyntax, identifyCommand},
    {"census", censusSyntax, censusCommand},
    {"patterns", patternsSyntax, patternsCommand},
    {"bench", benchSyntax, benchCommand},
    {"info", infoSyntax, infoCommand},
});

constexpr Command kWindow{"", windowSyntax, windowCommand};

void perform(std::span<char*> words) {
    const auto* named = words.empty()
                            ? kCommands.end()
                            : std::ranges::find(kCommands, std::string_view(words[0]), &Command::word);
    const Command& command = named != kCommands.end() ? *named : kWindow;
    if (const auto arguments = parseArguments(command.syntax(), words.subspan(command.word.empty() ? 0 : 1)))
        command.perform(*arguments);
}

}  // namespace
}  // namespace vida

int main(int count, char** words) {
    vida::prepareProcess();
    return vida::runGuarded([&] { vida::perform({words + 1, words + count}); });
}
