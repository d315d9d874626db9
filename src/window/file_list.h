#pragma once

#include <span>

#include "formats/folder.h"
#include "window/file_memory.h"

namespace vida {

/// The rows of a file dialog, for what has been typed. Enter is meant for the first.
class FileList {
public:
    struct Row {
        enum class Kind { Folder, File, NewFile, RecentFiles };

        Kind kind = Kind::File;
        std::string label;
        std::filesystem::path path;
        std::string note;
    };

    /// A bare name to save under gains `extension`.
    FileList(FileUse use, const std::filesystem::path& folder, std::vector<std::filesystem::path> recentFiles,
             std::string_view extension = ".rle");

    /// Goes into a row that is a folder, or the recent files. A search must follow.
    void enter(const Row& row);

    /// `typed` may be a path, from the folder or the root or ~. What it names comes first, whether or not it
    /// would be listed. To open a file, the rest of the rows are those that match its last part.
    void search(const std::string& typed, bool showsAllFiles);

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    /// What is being listed, or why it cannot be.
    [[nodiscard]] const std::string& heading() const { return heading_; }
    /// What `typed` names, whether or not it exists.
    [[nodiscard]] std::filesystem::path pathOf(const std::string& typed) const;

private:
    void read(const std::filesystem::path& folder);
    void addNamed(const std::string& typed);
    void addEntries(const std::string& filter, bool showsAllFiles);
    void addOtherDrives();
    void addRecentFiles(const std::string& filter);
    /// Unless it is what was named.
    void add(Row row);

    FileUse use_;
    std::string extension_;
    std::filesystem::path folder_;
    std::vector<std::filesystem::path> recentFiles_;
    bool showsRecentFiles_ = false;
    std::optional<std::filesystem::path> listed_;  ///< the folder, or the one that a typed path leads to
    std::vector<FolderEntry> entries_;             ///< of that
    std::string heading_;
    std::vector<Row> rows_;
};

}  // namespace vida
