#include "window/file_memory.h"

#include "platform/folders.h"
#include "platform/paths.h"
#include "window/credits_text.h"

namespace vida {
namespace {

/// The setting that holds the current folder of the run that remembered a folder.
std::string startedInSetting(FileUse use) {
    return use == FileUse::Open ? "open.started-in" : "save.started-in";
}

}  // namespace

void noteRecentFile(Settings& settings, const std::filesystem::path& file) {
    constexpr std::size_t kMostRecentFiles = 12;
    const std::filesystem::path plain = plainPath(file);
    std::vector<std::filesystem::path>& files = settings.recentFiles;
    std::erase(files, plain);
    files.insert(files.begin(), plain);
    files.resize(std::min(files.size(), kMostRecentFiles));
}

void rememberFolder(Settings& settings, FileUse use, const std::filesystem::path& folder) {
    (use == FileUse::Open ? settings.openFolder : settings.saveFolder) = folder;
    settings.typed[startedInSetting(use)] = currentFolder().string();
}

std::filesystem::path firstFolder(const Settings& settings, FileUse use,
                                  const std::optional<std::filesystem::path>& patternsFile) {
    std::error_code ignored;
    if (patternsFile && std::filesystem::is_directory(patternsFile->parent_path(), ignored))
        return patternsFile->parent_path();

    // A desktop starts programs in the home folder, which says nothing of where the user works.
    std::filesystem::path current = currentFolder();
    const bool isAsBefore = settings.typedOr(startedInSetting(use), current.string()) == current.string();
    const bool isFromDesktop = current == homeFolder() || !current.has_relative_path();
    const std::filesystem::path& remembered =
        use == FileUse::Open ? settings.openFolder : settings.saveFolder;
    if ((isAsBefore || isFromDesktop) && std::filesystem::is_directory(remembered, ignored))
        return remembered;
    return current;
}

std::filesystem::path currentFolder() {
    std::error_code ignored;
    return std::filesystem::current_path(ignored);
}

std::string shortPath(const std::filesystem::path& path) {
    const std::string home = homeFolder().generic_string();
    const bool isAtHome = !home.empty() && (path.generic_string() + '/').starts_with(home + '/');
    return readable(isAtHome ? '~' + path.string().substr(home.size()) : path.string());
}

}  // namespace vida
