#include "options/file_clashes.h"

#include "core/errors.h"
#include "platform/files.h"
#include "platform/output_file.h"
#include "platform/paths.h"

namespace vida {
namespace {

bool wouldClash(const std::filesystem::path& first, const std::filesystem::path& second) {
    if (isStream(first) && isStream(second)) return false;  // both only add to what is there
    std::error_code ignored;
    return std::filesystem::equivalent(first, second, ignored) ||
           isSameName(followLinks(first), followLinks(second));
}

}  // namespace

void checkNoClash(const NamedFile& output, std::span<const NamedFile> others) {
    const std::string name = output.path.string();
    for (const NamedFile& other : others) {
        if (wouldClash(output.path, other.path))
            throw InputError("{} and {} name the same file, {}", other.role, output.role, name);
    }
    if (isOnStandardInput(output.path))
        throw InputError("standard input and {} are the same file, {}", output.role, name);
}

void checkCanBeCheckpoint(const std::string& name) {
    if (name == "-" || isStream(name))
        throw InputError("--checkpoint needs a file that can be read again, not {}", name);
}

}  // namespace vida
