#include "formats/folder.h"

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "formats/third_dimension.h"
#include "formats/write.h"

namespace vida {
namespace {

std::filesystem::path unzippedName(const std::filesystem::path& file) {
    return namesGzipFile(file) ? file.stem() : file.filename();
}

FolderEntry::Kind kindOfEntry(const std::filesystem::directory_entry& entry) {
    using enum FolderEntry::Kind;
    std::error_code ignored;
    if (entry.is_directory(ignored)) return Folder;
    if (!entry.is_regular_file(ignored)) return Other;
    if (namesRle3(entry.path())) return Volume;
    const std::string extension = toLower(unzippedName(entry.path()).extension().string());
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") return Picture;
    const bool isOnlyRead = extension == ".mcl" || extension == ".l";  // MCell's and Xlife's
    return isOnlyRead || hasPatternExtension(entry.path()) ? Pattern : Other;
}

/// In lower case, and each number led by its length, so that 9 comes before 10.
std::string sortKeyOf(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::string_view number = name.substr(0, name.find_first_not_of("0123456789"));
        const std::string_view digits = number.substr(std::min(number.find_first_not_of('0'), number.size()));
        key += number.empty() ? toLower(name.substr(0, 1)) : fmt::format("{:03}{}", digits.size(), digits);
        name.remove_prefix(std::max<std::size_t>(number.size(), 1));
    }
    return key;
}

}  // namespace

std::vector<FolderEntry> listFolder(const std::filesystem::path& folder) {
    std::vector<FolderEntry> entries;
    try {
        for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
            std::string name = entry.path().filename().string();
            if (!name.starts_with('.')) entries.push_back({std::move(name), kindOfEntry(entry)});
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw InputError("cannot list {}: {}", folder.string(), error.code().message());
    }
    std::ranges::sort(entries, comesBefore, &FolderEntry::name);
    std::ranges::stable_partition(
        entries, [](const FolderEntry& entry) { return entry.kind == FolderEntry::Kind::Folder; });
    return entries;
}

bool comesBefore(const std::string& first, const std::string& second) {
    const int order = sortKeyOf(first).compare(sortKeyOf(second));
    return order != 0 ? order < 0 : first < second;
}

std::string bareNameOf(const std::filesystem::path& file) {
    return unzippedName(file).stem().string();
}

std::string reasonIn(const std::exception& error, const std::string& name) {
    const std::string_view cause = causeOf(error);
    const std::size_t place = cause.find(name + ':');
    if (place == std::string_view::npos) return std::string(cause);
    const std::string_view rest = cause.substr(place + name.size() + 1);
    const bool namesLine = !rest.empty() && isDigit(rest.front());
    return fmt::format("{}{}", namesLine ? "line " : "", trim(rest));
}

}  // namespace vida
