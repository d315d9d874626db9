#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace vida {

/// A file of a command, and what the user calls it: "-o", "the pattern".
struct NamedFile {
    std::string_view role;
    std::filesystem::path path;
};

/// Throws InputError if writing `output` would harm one of `others`, or the file on standard input. A file
/// is known by what it is, so links of either kind do not disguise it.
void checkNoClash(const NamedFile& output, std::span<const NamedFile> others);

/// Throws InputError unless what is written there can be read again.
void checkCanBeCheckpoint(const std::string& name);

}  // namespace vida
