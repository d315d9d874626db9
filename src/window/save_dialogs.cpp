#include <array>

#include "core/text.h"
#include "session/brief_numbers.h"
#include "window/credits_text.h"
#include "window/shared_forms.h"
#include "window/workspace.h"

namespace vida {
namespace {

/// A form that can offer to save over the file that the pattern was opened from.
class SaveOffer : public FormOn<Workspace> {
protected:
    using FormOn::FormOn;

    /// Is given a path, or none for the usual one.
    using Saver = std::function<void(SessionState&, const std::optional<std::filesystem::path>&)>;

    /// The usual answer is the one that loses nothing.
    void drawOffer(const Saver& save) {
        const DocumentView& document = workspace_.frame().document;
        const auto saveIn = [&](const std::filesystem::path& path) {
            const auto command = [save, path](SessionState& session) { save(session, path); };
            workspace_.postAndAwait(workspace_.forThisPattern(command), "Saving");
        };
        wrappedText(
            fmt::format("Replace {}, which this was opened from?", inQuotes(readable(document.title))));
        dimWrappedText("A copy goes in the current folder, under a new name.");
        buttons(
            "Save a copy", [&] { saveIn(unusedName(document.nameForCopy(), ".rle")); }, "Replace",
            [&] { saveIn(document.file.value()); });
    }
};

class SaveOver final : public SaveOffer {
public:
    explicit SaveOver(Workspace& workspace) : SaveOffer(workspace, "Save", 23) {}

private:
    void drawContents() override {
        if (workspace_.frame().document.offersFile) return drawOffer(&SessionState::save);
        // A pattern that was still loading has come since the question was asked.
        if (!error_.empty()) workspace_.messages.show(error_, true);
        buttons("Close", [] {});
        workspace_.dialog = nullptr;
    }
};

class Unsaved final : public SaveOffer {
public:
    explicit Unsaved(Workspace& workspace) : SaveOffer(workspace, "Save your drawing?", 26) {}

private:
    /// The generation of the last edit, if the board has run on from there and can go back.
    [[nodiscard]] std::optional<BigInt> earlierDrawing() const {
        const Frame& frame = workspace_.frame();
        const BigInt drawn = frame.timeline.lastEditBy(frame.generation);
        return frame.canReplay && drawn < frame.generation ? std::optional(drawn) : std::nullopt;
    }

    [[nodiscard]] Saver saver() const {
        const std::optional<BigInt> generation = moment_ == kAsDrawn ? earlierDrawing() : std::nullopt;
        return [generation](SessionState& session, const std::optional<std::filesystem::path>& path) {
            if (generation) session.seek(*generation);
            if (session.save(path)) session.proceed();
        };
    }

    void saveOrOffer() {
        if (!workspace_.frame().document.offersFile) {
            const auto command = [save = saver()](SessionState& session) { save(session, std::nullopt); };
            return workspace_.postAndAwait(command, "Saving");
        }
        isOffering_ = true;
        workspace_.dialog = unsavedDialog;
        refocus();
    }

    void drawContents() override {
        if (isOffering_ && workspace_.frame().document.offersFile) return drawOffer(saver());
        wrappedText("It has changes that are not saved.");
        if (const auto drawn = earlierDrawing()) {
            const std::string asDrawn = fmt::format("As drawn (generation {})", briefCount(*drawn));
            choice("Cells", moment_, std::array{asDrawn.c_str(), "As it is now"});
        }
        buttons(
            "Save", [this] { saveOrOffer(); }, "Don't save",
            [this] { workspace_.postAndAwait(&SessionState::proceed); });
    }

    [[nodiscard]] bool returnsOnFailure() const override { return false; }
    void close() override { workspace_.post(&SessionState::dismiss); }

    static constexpr int kAsDrawn = 0;

    int moment_ = kAsDrawn;
    bool isOffering_ = false;
};

class Recover final : public Form {
public:
    Recover(Shell& shell, std::function<void(bool)> answer)
        : Form(shell, "Recover your drawing?", 21.5F), answer_(std::move(answer)) {}

private:
    void drawContents() override {
        wrappedText("An earlier window closed before its drawing was saved.");
        buttons(
            "Recover", [this] { answer_(true); }, "Discard", [this] { answer_(false); }, "Not now");
    }

    std::function<void(bool)> answer_;
};

}  // namespace

std::unique_ptr<Form> saveOverDialog(Shell& shell) {
    return std::make_unique<SaveOver>(shell.as<Workspace>());
}

std::unique_ptr<Form> unsavedDialog(Shell& shell) {
    return std::make_unique<Unsaved>(shell.as<Workspace>());
}

std::unique_ptr<Form> makeRecoverForm(Shell& shell, std::function<void(bool)> answer) {
    return std::make_unique<Recover>(shell, std::move(answer));
}

std::unique_ptr<Form> recoverDialog(Shell& shell) {
    return makeRecoverForm(shell, [&workspace = shell.as<Workspace>()](bool wanted) {
        workspace.postAndAwait([wanted](SessionState& session) { session.recover(wanted); }, "Opening");
    });
}

}  // namespace vida
