#include "formats/library.h"

#include <cerrno>

#include "core/errors.h"
#include "core/text.h"
#include "formats/apgcode.h"
#include "platform/folders.h"

namespace vida {

Input inputOf(const EmbeddedFile& builtIn) {
    return Input::fromText(std::string(builtIn.name), std::string(builtIn.contents));
}

std::vector<std::pair<std::string_view, Document>> readBuiltInPatterns() {
    std::vector<std::pair<std::string_view, Document>> patterns;
    for (const EmbeddedFile& file : builtInPatterns())
        patterns.emplace_back(file.name, readDocument(inputOf(file)));
    return patterns;
}

std::optional<std::filesystem::path> ownPatternsFolder() {
    const auto data = dataFolder();
    return data ? std::optional(*data / "patterns") : std::nullopt;
}

Input openPattern(const std::string& argument) {
    if (argument == "-") return Input::fromStandardInput();
    std::error_code error;
    const auto type = std::filesystem::status(argument, error).type();
    const bool isFolder = type == std::filesystem::file_type::directory;
    const bool isMissing =
        type == std::filesystem::file_type::not_found || error == std::errc::filename_too_long;
    if (!isMissing && !isFolder) return Input::fromFile(argument);

    for (const std::span<const EmbeddedFile> patterns : {builtInPatterns(), builtInVolumes()}) {
        for (const EmbeddedFile& pattern : patterns) {
            if (without(pattern.name, "-") == toLower(without(argument, "-_ ")))
                return Input::fromText(argument, std::string(pattern.contents));
        }
    }
    if (isApgcode(argument)) return Input::fromText("the apgcode", argument);
    if (isFolder)
        throw FileError<InputError>(EISDIR, "{} is a folder, not a pattern file", inQuotes(argument));
    throw FileError<InputError>(
        ENOENT, "no such file, built-in pattern or apgcode: {}; 'vida patterns' lists the names",
        inQuotes(argument));
}

}  // namespace vida
