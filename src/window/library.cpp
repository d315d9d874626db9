#include "formats/library.h"

#include <cmath>

#include "core/errors.h"
#include "window/file_memory.h"
#include "window/form.h"
#include "window/library_shelf.h"
#include "window/preview_drawing.h"
#include "window/volume/volume_dialogs.h"
#include "window/workspace.h"

namespace vida {
namespace {

class Library final : public Form {
public:
    using Stamper = std::function<void(std::function<Input()>)>;

    Library(Shell& shell, LibraryShelf::Order order, Stamper stamp)
        : Form(shell, "Patterns", 36),
          stamp_(std::move(stamp)),
          shelf_(ownFolder_, thumbnailSideFor(pictureSide()), shell.ruleFolders(), order) {}

private:
    using Item = LibraryShelf::Item;

    [[nodiscard]] static float pictureSide() { return std::round(em(3.5F)); }

    [[nodiscard]] const Item& chosen() const {
        if (found_.empty()) throw InputError("No pattern matches.");
        return *found_[chosen_];
    }

    void open() {
        const EmbeddedFile* file = chosen().builtIn;
        if (file == nullptr) return shell_.openFile(chosen().file);
        shell_.openBuiltIn(*file);
    }

    void stamp() {
        stamp_([item = chosen()] {
            return item.builtIn != nullptr ? inputOf(*item.builtIn) : Input::fromFile(item.file);
        });
    }

    /// A file that has just been read may match by its credits. A highlight that was moved keeps its pattern.
    void searchAgain() {
        const Item* highlighted = chosen_ > 0 ? found_[chosen_] : nullptr;
        found_ = shelf_.search(typed_);
        const auto place = std::ranges::find(found_, highlighted);
        chosen_ = place != found_.end() ? static_cast<int>(place - found_.begin()) : 0;
    }

    static void drawRow(const Item& item) {
        static const Preview kUnread;
        const Preview& preview = item.preview ? *item.preview : kUnread;
        const float margin = std::round(em(0.2F));
        ImGui::SetCursorPos({margin, ImGui::GetCursorPosY() + margin});
        drawThumbnail(preview, pictureSide());
        ImGui::SameLine(0, em(0.7F));

        ImGui::BeginGroup();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, std::round(em(0.15F))});
        const float width = ImGui::GetContentRegionAvail().x - margin;
        text(fitted(preview.name.empty() ? item.name : preview.name, width));
        if (preview.problem.empty()) {
            dimText(fitted(preview.summary.empty() ? preview.size : preview.summary, width));
        } else {
            text(fitted(preview.problem, width), kErrorText);
        }
        dimText(item.builtIn != nullptr ? preview.author : fitted(shortPath(item.file), width, true));
        ImGui::PopStyleVar();
        ImGui::EndGroup();
    }

    void close() override { shelf_.reader().want({}); }
    void resume() override { shelf_.readOn(); }

    [[nodiscard]] bool makesWay() const override { return true; }

    void drawContents() override {
        drawAgainWhileReading(shell_, shelf_.reader());
        if (shelf_.takePreviews()) searchAgain();
        if (field("", typed_, "Search: gun, spaceship, Conway...")) {
            found_ = shelf_.search(typed_);
            chosen_ = 0;
        }
        const bool namesFolder = ownFolder_ && !shelf_.hasOwnPatterns();
        const float noteHeight = namesFolder ? ImGui::GetTextLineHeightWithSpacing() : 0;
        const float height = std::clamp(roomLeft() - noteHeight, em(4), em(27));
        const ListResult result =
            list("patterns", chosen_, static_cast<int>(found_.size()), pictureSide() + em(0.4F), height,
                 [this](int row) { drawRow(*found_[row]); });
        if (namesFolder) {
            dimWrappedText("Files that you put in " + shortPath(*ownFolder_) + " are listed too");
        }
        if (result.isDoubleClicked) submit([this] { open(); });
        const bool wantsStamp = stamp_ && wasKeyPressed("Shift+Enter");
        buttons(
            "Open", [&] { wantsStamp ? stamp() : open(); }, stamp_ ? "Stamp" : nullptr, [this] { stamp(); });
    }

    Stamper stamp_;
    std::optional<std::filesystem::path> ownFolder_ = ownPatternsFolder();
    LibraryShelf shelf_;
    std::string typed_;
    std::vector<const Item*> found_ = shelf_.search("");
    int chosen_ = 0;
};

}  // namespace

std::unique_ptr<Form> libraryDialog(Shell& shell) {
    const auto stamp = [&workspace = shell.as<Workspace>()](const std::function<Input()>& input) {
        workspace.postAndAwait([input](SessionState& session) { session.stamp(input()); }, "Opening");
    };
    return std::make_unique<Library>(shell, LibraryShelf::Order::FlatFirst, stamp);
}

std::unique_ptr<Form> volumeLibraryDialog(Shell& shell) {
    return std::make_unique<Library>(shell, LibraryShelf::Order::VolumesFirst, nullptr);
}

}  // namespace vida
