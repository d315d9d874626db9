#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"
#include "formats/third_dimension.h"
#include "options/volume_options.h"
#include "platform/process.h"

namespace vida {
namespace {

struct Command {
    std::string_view word;
    Syntax (*syntax)();
    void (*perform)(const Arguments&);
    void (*performInVolume)(const Arguments&) = nullptr;  ///< if it has a meaning in three dimensions
};

constexpr auto kCommands = std::to_array<Command>({
    {"watch", watchSyntax, watchCommand},
    {"run", runSyntax, runCommand, runVolumeCommand},
    {"export", exportSyntax, exportCommand, exportVolumeCommand},
    {"identify", identifySyntax, identifyCommand, identifyVolumeCommand},
    {"census", censusSyntax, censusCommand},
    {"patterns", patternsSyntax, patternsCommand},
    {"bench", benchSyntax, benchCommand, benchVolumeCommand},
    {"info", infoSyntax, infoCommand},
});

constexpr Command kWindow{"", windowSyntax, windowCommand, windowVolumeCommand};

void performInVolume(const Command& command, const Arguments& arguments) {
    if (command.performInVolume == nullptr)
        throw InputError(
            "'vida {}' has no meaning in three dimensions; the window, run, export and identify do",
            command.word);
    command.performInVolume(arguments);
}

void performInAnyDimensions(const Command& command, Arguments arguments) {
    if (asksForVolume(arguments)) return performInVolume(command, arguments);
    try {
        command.perform(arguments);
    } catch (const VolumeFound& found) {
        arguments.opened = found.input;
        performInVolume(command, arguments);
    }
}

void perform(std::span<const std::string> words) {
    const auto* named = words.empty()
                            ? kCommands.end()
                            : std::ranges::find(kCommands, std::string_view(words[0]), &Command::word);
    const Command& command = named != kCommands.end() ? *named : kWindow;
    if (const auto arguments = parseArguments(command.syntax(), words.subspan(command.word.empty() ? 0 : 1)))
        performInAnyDimensions(command, *arguments);
}

}  // namespace
}  // namespace vida

int main(int count, char** words) {
    vida::prepareProcess();
    return vida::runGuarded([&] { vida::perform(vida::commandLineWords(count, words)); });
}
