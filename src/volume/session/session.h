#pragma once

#include <map>

#include "session/autosave.h"
#include "session/document_view.h"
#include "session/frame.h"
#include "volume/session/player.h"

namespace vida {

/// What the 3D window's commands work on: the history, the run, and the files. Long work polls the limits.
class VolumeSession {
public:
    struct Options {
        VolumeHistory::Options history;
        std::optional<std::filesystem::path> output;     ///< where to save
        std::vector<std::filesystem::path> ruleFolders;  ///< for a flat pattern that is opened
        std::function<void(Notice::Kind, std::string)> notify;
    };

    using Loader = std::function<LoadedVolume(const VolumeFactory&)>;

    /// `loader` makes the first box, of `setup`. Throws what that does.
    VolumeSession(Options options, const VolumeSetup& setup, const Loader& loader);

    [[nodiscard]] VolumeHistory& history() { return history_; }
    [[nodiscard]] VolumePlayer& player() { return player_; }
    [[nodiscard]] VolumeEngine& engine() const { return history_.engine(); }
    [[nodiscard]] const Limits& limits() const { return history_.limits(); }
    [[nodiscard]] DocumentView document() const;
    void tell(std::string text) const { notify_(Notice::Kind::Information, std::move(text)); }

    /// A stroke draws, unless it begins on a cell that is not 0: then it erases.
    void beginStroke(Int3 cell);
    void continueStroke(std::span<const Int3> cells);

    // These pause a run.
    void undo();
    void redo();
    void goTo(const BigInt& generation);
    void stepBack();
    void reset() { goTo(firstGeneration()); }

    // In session_files.cpp. Those that would lose unsaved drawing send Notice::Kind::AskToSave first.
    /// `pattern` is as openPattern() takes it. A flat one is for the other window, so this one quits.
    void open(const std::string& pattern);
    void startAfresh(const Space& space, const std::optional<VolumeSoup>& soup);
    void quit(const std::string& nextPattern = "");
    /// The two ways on from that question.
    void proceed();
    void dismiss() { awaitingAnswer_ = nullptr; }

    /// The generation of the last edit, if the box has run on from there.
    [[nodiscard]] std::optional<BigInt> earlierDrawing() const;
    /// Without a path: where it was last saved, or the output, or under an unused name.
    void save(const std::optional<std::filesystem::path>& path);

    /// The answer to Notice::Kind::AskToRecover.
    void recover(bool wanted);
    /// When autosave() has something to do that would not disturb the user.
    [[nodiscard]] Deadline nextAutosave() const;
    /// Keeps a copy of unsaved drawing, or discards the copy if there is none. It polls nothing.
    void autosave();
    /// Once the GPU has been reset: replays the cells on the CPU and saves them. Says what became of them.
    [[nodiscard]] std::string rescue();

private:
    using MomentId = VolumeHistory::MomentId;

    /// What is known of the cells that descend from one start.
    struct Filing {
        std::shared_ptr<const Credits> credits = std::make_shared<Credits>();
        std::string name;                           ///< of a built-in pattern
        std::optional<std::filesystem::path> file;  ///< that it was opened from or last saved as; absolute
        bool wasSavedInFile = false;
        std::optional<MomentId> savedEdit;
        bool isRecovered = false;  ///< and not yet saved
    };

    [[nodiscard]] const BigInt& firstGeneration() const { return history_.generationOf(history_.start()); }
    [[nodiscard]] const Filing& filing() const;
    [[nodiscard]] bool isUnsaved() const;
    [[nodiscard]] std::optional<MomentId> unsavedMoment() const;
    void unlessUnsaved(std::function<void()> work);
    void adopt(LoadedVolume loaded, const VolumeSetup& setup);

    std::optional<std::filesystem::path> output_;
    std::vector<std::filesystem::path> ruleFolders_;
    std::function<void(Notice::Kind, std::string)> notify_;
    Deadline giveUpAt_ = kNoDeadline;  ///< after which polls throw Interrupted
    VolumeHistory history_;
    VolumePlayer player_{history_};
    State ink_ = 1;
    std::map<MomentId, Filing> filings_;
    std::function<void()> awaitingAnswer_;
    Autosave autosave_{"box"};
    std::optional<MomentId> autosaved_;      ///< as unsavedMoment() then was
    std::optional<MomentId> autosaveTried_;  ///< likewise, even if the file could not be written
    Clock::time_point lastStroke_;
};

}  // namespace vida
