#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "options/arguments.h"

namespace vida {

class Storage;

/// One command's part of the command line.
struct Syntax {
    std::string_view name;
    std::string_view summary;
    bool takesPattern = false;
    std::vector<std::pair<std::string_view, std::span<const Option>>> groups;
    std::string_view examples;  ///< a line for each
    std::string_view notes;     ///< printed as they are
    /// The names of some options, between spaces. The help takes them out of their groups, and puts them
    /// first.
    std::string_view common;
};

/// What --help prints. cmake/manual.cmake and packaging/vida.bash read it, and rely on its layout.
[[nodiscard]] std::string helpOf(const Syntax& syntax);

/// Parses the words after the command's name. Gives nothing if it printed help or the version instead.
/// Throws InputError.
[[nodiscard]] std::optional<Arguments> parseArguments(const Syntax& syntax,
                                                      std::span<const std::string> words);

// A file for each command. What one throws, runGuarded() reports.
[[nodiscard]] Syntax windowSyntax();
[[nodiscard]] Syntax watchSyntax();
[[nodiscard]] Syntax runSyntax();
[[nodiscard]] Syntax exportSyntax();
[[nodiscard]] Syntax identifySyntax();
[[nodiscard]] Syntax censusSyntax();
[[nodiscard]] Syntax patternsSyntax();
[[nodiscard]] Syntax benchSyntax();
[[nodiscard]] Syntax infoSyntax();

void windowCommand(const Arguments& arguments);
void watchCommand(const Arguments& arguments);
void runCommand(const Arguments& arguments);
void exportCommand(const Arguments& arguments);
void identifyCommand(const Arguments& arguments);
void censusCommand(const Arguments& arguments);
void patternsCommand(const Arguments& arguments);
void benchCommand(const Arguments& arguments);
void infoCommand(const Arguments& arguments);

// The same commands in three dimensions.
void benchVolumeCommand(const Arguments& arguments);
void windowVolumeCommand(const Arguments& arguments);
void runVolumeCommand(const Arguments& arguments);
void exportVolumeCommand(const Arguments& arguments);
/// `export --stack`, which makes a solid of a flat pattern.
void exportStackCommand(const Arguments& arguments);
void identifyVolumeCommand(const Arguments& arguments);

/// `run`, on engines of the caller's that spread the cells over several processes.
void runOn(const EngineFactory& engines, Storage& storage, const Arguments& arguments);

}  // namespace vida
