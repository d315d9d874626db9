#pragma once

#include <map>

#include "session/autosave.h"
#include "session/document_view.h"
#include "session/history.h"

namespace vida {

/// Where the drawing is saved, whether it has changed since, and when to autosave it. The first two are kept
/// for each pattern of the history, since undo can go back to an earlier one.
class DocumentState {
public:
    /// A larger engine takes long enough to copy that it is autosaved only at rest.
    static constexpr std::uint64_t kLargestQuickCopy = 20 << 20;
    static constexpr std::uint64_t kLargestAutosave = 300 << 20;

    /// `output` is where to save when no other name has been given.
    DocumentState(History& history, std::optional<std::filesystem::path> output)
        : history_(history), output_(std::move(output)) {}

    /// A name for new files, from the pattern's or else its file's.
    [[nodiscard]] std::string stem() const;
    /// That it was opened from or last saved as.
    [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return filing().file; }
    /// Edits that lie ahead on the timeline count, unless the user has saved just here without them.
    [[nodiscard]] bool isUnsaved() const;
    /// For a drawing that no file of the user's holds.
    void markUnsaved();
    [[nodiscard]] DocumentView view();

    /// Another pattern has taken this one's place, and the history has its origin.
    void beginAnew();
    /// Its file holds more than was read, so replacing that is never offered.
    void spareFile() { filingToChange().isSpared = true; }
    /// Nothing is left to save or recover.
    void abandon();

    /// One step to undo.
    void changeCredits(const Credits& credits) { history_.changeCredits(credits); }

    struct Saved {
        std::string report;  ///< for the user
        /// If not, the file is only a copy, and the drawing is as unsaved as it was.
        bool hasEveryState = true;
    };

    /// With no path, to the file last saved as, or else to a new one: never unasked to the file that it was
    /// opened from.
    [[nodiscard]] Saved save(const std::optional<std::filesystem::path>& path, const Limits& limits);

    /// To a new file in the state folder, in a compact format. The autosave, which may be later, stays.
    [[nodiscard]] std::filesystem::path saveRescued(const Limits& limits);

    /// A board counts in full, however little of it is in memory, since its file holds every cell.
    [[nodiscard]] std::uint64_t sizeForAutosave() const;
    /// Call it by nextAutosave().
    void autosaveIfDue(bool atRest);
    /// For a window that is closing without a question, as on a signal.
    void autosaveLastEdits();
    /// While edits lie ahead it waits, since the last copy has more of them than the present.
    [[nodiscard]] Deadline nextAutosave() const;
    [[nodiscard]] Autosave& autosave() { return autosave_; }

private:
    /// How one pattern stands to the user's files.
    struct Filing {
        std::optional<std::filesystem::path> file;  ///< absolute
        /// `file` as the user named it, once it may be replaced.
        std::optional<std::filesystem::path> savedAs;
        std::optional<std::filesystem::path> holder;  ///< the file that has `savedEdit`, without links
        std::optional<std::uint64_t> savedEdit = 0;
        std::optional<std::uint64_t> editLeftOut;  ///< the last of those that lay ahead when it was saved
        bool isSpared = false;
    };

    [[nodiscard]] const Filing& filing() const;
    [[nodiscard]] Filing& filingToChange() { return filings_[history_.revision().document]; }
    void markSaved();
    /// That file no longer holds any pattern that it did. The present one keeps it as its own if `isKept`.
    void noteReplaced(const std::filesystem::path& holder, bool isKept);
    [[nodiscard]] bool offersFile() const;
    [[nodiscard]] std::string title() const;
    void refreshCredits();

    History& history_;
    std::optional<std::filesystem::path> output_;
    std::map<std::uint64_t, Filing> filings_;  ///< by the number of the document
    /// Frames share them.
    std::shared_ptr<const Credits> credits_ = std::make_shared<Credits>();
    std::optional<Revision> creditsOf_;
    std::optional<Revision> seen_ = Revision{};  ///< by the autosave
    Autosave autosave_;
    Deadline autosaveDue_ = kNoDeadline;
};

}  // namespace vida
