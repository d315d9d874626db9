#include "window/file_list.h"

#include <algorithm>

#include "core/errors.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "window/credits_text.h"
#include "window/name_search.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

/// Without links, dots or a last slash.
fs::path plainFolder(const fs::path& folder) {
    std::error_code error;
    const fs::path plain = fs::canonical(folder, error);
    return error ? folder : plain;
}

bool isThere(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

}  // namespace

FileList::FileList(FileUse use, const fs::path& folder, std::vector<fs::path> recentFiles,
                   std::string_view extension)
    : use_(use), extension_(extension), folder_(plainFolder(folder)), recentFiles_(std::move(recentFiles)) {
    std::erase_if(recentFiles_, [&](const fs::path& file) { return use == FileUse::Save || !isThere(file); });
}

void FileList::enter(const Row& row) {
    showsRecentFiles_ = row.kind == Row::Kind::RecentFiles;
    if (!showsRecentFiles_) folder_ = plainFolder(row.path);
    listed_.reset();
}

fs::path FileList::pathOf(const std::string& typed) const {
    const bool isFromHome = typed.substr(0, typed.find_first_of(kPathSeparators)) == "~";
    if (isFromHome && !homeFolder().empty()) return homeFolder().string() + typed.substr(1);
    if (fs::path(typed).has_root_directory()) return typed;

    // A name that would have served on the command line serves here too.
    fs::path here = folder_ / typed;
    fs::path fromStart = currentFolder() / typed;
    if (use_ == FileUse::Open && !isThere(here) && isThere(fromStart)) return fromStart;
    return here;
}

void FileList::search(const std::string& typed, bool showsAllFiles) {
    const std::size_t lastPart = typed.find_last_of(kPathSeparators) + 1;  // 0 with no slash
    const std::string filter = use_ == FileUse::Open ? typed.substr(lastPart) : "";
    rows_.clear();
    if (showsRecentFiles_ && lastPart == 0) {
        heading_ = "Recent files";
        listed_.reset();
        addRecentFiles(filter);
        if (typed.empty()) rows_.push_back({Row::Kind::Folder, "..", folder_, shortPath(folder_)});
        if (!typed.empty() && rows_.empty()) addNamed(typed);
        return;
    }

    read(plainFolder(pathOf(typed.substr(0, lastPart))));
    if (!typed.empty()) addNamed(typed);
    if (typed.empty() && !recentFiles_.empty()) rows_.push_back({Row::Kind::RecentFiles, "Recent files"});
    if (filter.empty() && listed_->has_relative_path())
        add({Row::Kind::Folder, "..", listed_->parent_path()});
    if (filter.empty() && !listed_->has_relative_path()) addOtherDrives();
    addEntries(filter, showsAllFiles);
    if (!filter.empty() && lastPart == 0) addRecentFiles(filter);
}

void FileList::read(const fs::path& folder) {
    if (listed_ == folder) return;
    listed_ = folder;
    entries_.clear();
    try {
        entries_ = listFolder(folder);
        heading_ = shortPath(folder);
    } catch (const InputError& error) {
        heading_ = readable(error.what());
    }
}

void FileList::addNamed(const std::string& typed) {
    fs::path path = pathOf(typed);
    std::error_code ignored;
    const bool isFolder = fs::is_directory(path, ignored);
    if (use_ == FileUse::Save && !isFolder && path.has_filename() && !path.has_extension())
        path += extension_;
    const std::string label = readable(path.filename().string());
    const fs::path folder = plainFolder(path.parent_path());
    const std::string elsewhere = folder != listed_ ? shortPath(folder) : "";
    if (isFolder) {
        rows_.push_back(
            {Row::Kind::Folder, label.empty() ? "./" : label + '/', plainFolder(path), elsewhere});
    } else if (isThere(path)) {
        rows_.push_back({Row::Kind::File, label, folder / path.filename(), elsewhere});
    } else if (use_ == FileUse::Save) {
        rows_.push_back({Row::Kind::NewFile, label, folder / path.filename(), "new"});
    }
}

void FileList::addEntries(const std::string& filter, bool showsAllFiles) {
    const NameSearch search(filter);
    std::vector<std::pair<NameSearch::Match, const FolderEntry*>> matches;
    for (const FolderEntry& entry : entries_) {
        const bool isUsual = entry.kind != FolderEntry::Kind::Other &&
                             (use_ == FileUse::Open || entry.kind != FolderEntry::Kind::Picture);
        if (!isUsual && !showsAllFiles) continue;
        const std::string_view bareName = std::string_view(entry.name).substr(0, entry.name.find('.'));
        const bool isWhole = search.match(bareName) == NameSearch::Match::WholeName;
        const auto match = isWhole ? NameSearch::Match::WholeName : search.match(entry.name);
        if (match) matches.emplace_back(*match, &entry);
    }
    std::ranges::stable_sort(matches, {}, [](const auto& match) { return match.first; });
    for (const auto& [match, entry] : matches) {
        const bool isFolder = entry->kind == FolderEntry::Kind::Folder;
        add({isFolder ? Row::Kind::Folder : Row::Kind::File, readable(entry->name) + (isFolder ? "/" : ""),
             *listed_ / entry->name});
    }
}

void FileList::addOtherDrives() {
    for (const fs::path& drive : driveFolders()) {
        if (drive != listed_) add({Row::Kind::Folder, drive.string(), drive});
    }
}

void FileList::addRecentFiles(const std::string& filter) {
    const NameSearch search(filter);
    for (const fs::path& file : recentFiles_) {
        const std::string name = file.filename().string();
        if (file.parent_path() != listed_ && search.match(name))
            add({Row::Kind::File, readable(name), file, shortPath(file.parent_path())});
    }
}

void FileList::add(Row row) {
    if (rows_.empty() || rows_.front().path.string() != row.path.string()) rows_.push_back(std::move(row));
}

}  // namespace vida
