// The dialogs Open and Save as.
#include <cmath>

#include "core/text.h"
#include "formats/output.h"
#include "session/rule_search.h"
#include "window/credits_text.h"
#include "window/dialogs.h"
#include "window/file_list.h"
#include "window/preview_drawing.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

class FileChooser final : public Form {
public:
    FileChooser(Shell& shell, FileUse use)
        : Form(shell, use == FileUse::Save ? "Save as" : "Open", 40),
          use_(use),
          files_(use, firstFolder(shell.settings, use, shell.document().file), shell.settings.recentFiles,
                 shell.saveFormats().usualExtension) {
        if (isSaving()) typed_ = suggestedName();
        search();
        if (!isSaving()) highlight(shell.document().file.value_or(""));
    }

private:
    using Row = FileList::Row;

    [[nodiscard]] bool isSaving() const { return use_ == FileUse::Save; }
    [[nodiscard]] int rowCount() const { return static_cast<int>(files_.rows().size()); }
    [[nodiscard]] const Row* chosenRow() const {
        return chosen_ < rowCount() ? &files_.rows()[chosen_] : nullptr;
    }
    [[nodiscard]] static float previewWidth() { return std::round(em(11)); }

    [[nodiscard]] std::string suggestedName() const {
        return unusedName(files_.pathOf(shell_.document().nameForCopy()).string(),
                          shell_.saveFormats().usualExtension)
            .filename()
            .string();
    }

    void search() {
        files_.search(typed_, showsAllFiles_);
        chosen_ = 0;
    }

    void highlight(const fs::path& path) {
        const auto found = std::ranges::find(files_.rows(), path, &Row::path);
        if (!path.empty() && found != files_.rows().end())
            chosen_ = static_cast<int>(found - files_.rows().begin());
    }

    void stayOpen() {
        shell_.dialog = isSaving() ? saveAsDialog : openDialog;
        refocus();
    }

    void enter(const Row& row) {
        const fs::path left = files_.pathOf("").parent_path();
        const bool isNamingFile = isSaving() && files_.rows().front().kind != Row::Kind::Folder;
        files_.enter(row);
        typed_ = isNamingFile ? fs::path(typed_).filename().string() : "";
        if (isSaving() && !isNamingFile) typed_ = suggestedName();
        search();
        if (!isSaving() && row.label == "..") highlight(left);
        stayOpen();
    }

    void accept() {
        const Row row = chosenRow() != nullptr ? *chosenRow() : Row{.path = files_.pathOf(typed_)};
        if (row.kind == Row::Kind::Folder || row.kind == Row::Kind::RecentFiles) return enter(row);
        if (std::error_code ignored; isSaving() && fs::is_regular_file(row.path, ignored)) {
            shell_.saveFormats().check(row.path);
            inTheWay_ = row.path;
            return stayOpen();
        }
        use(row.path);
    }

    void use(const fs::path& file) {
        if (std::error_code ignored; fs::is_directory(file.parent_path(), ignored))
            rememberFolder(shell_.settings, use_, file.parent_path());
        if (isSaving()) return shell_.save(file);
        shell_.openFile(file);
    }

    void close() override { previews_.want({}); }

    [[nodiscard]] bool makesWay() const override { return !isSaving(); }

    void drawContents() override {
        if (inTheWay_) return drawQuestion();
        const char* hint = isSaving() ? shell_.saveFormats().hint
                                      : "Part of a name, or the path of a pattern, a PNG, a JPEG or a .npy";
        if (field("", typed_, hint)) search();
        dimText(fitted(files_.heading(), ImGui::GetContentRegionAvail().x, true));

        const float checkboxHeight = ImGui::GetFrameHeightWithSpacing();
        const float height = std::clamp(roomLeft() - checkboxHeight, em(5), em(21));
        const bool isDoubleClicked = drawList(height);
        ImGui::SameLine();
        drawPreview(height);
        if (checkbox("Show all files", showsAllFiles_)) search();

        if (isDoubleClicked) submit([this] { accept(); });
        const bool isOnFolder = chosenRow() != nullptr && chosenRow()->kind == Row::Kind::Folder;
        buttons(isSaving() && !isOnFolder ? "Save" : "Open", [this] { accept(); });
    }

    /// The usual answer is the one that loses nothing.
    void drawQuestion() {
        const fs::path file = *inTheWay_;
        wrappedText(
            fmt::format("{} exists already. Replace it?", inQuotes(readable(file.filename().string()))));
        dimText(fitted("In " + shortPath(file.parent_path()), ImGui::GetContentRegionAvail().x));
        const auto goBack = [this] {
            inTheWay_.reset();
            stayOpen();
        };
        const auto replace = [&] {
            inTheWay_.reset();
            use(file);
        };
        buttons("Keep it", goBack, "Replace", replace);
    }

    bool drawList(float height) {
        const float width =
            ImGui::GetContentRegionAvail().x - previewWidth() - ImGui::GetStyle().ItemSpacing.x;
        ImGui::BeginChild("files", {width, height});
        if (rowCount() == 0) dimText("Nothing matches");
        const ListResult result =
            list("rows", chosen_, rowCount(), em(1.5F), ImGui::GetContentRegionAvail().y,
                 [this](int row) { drawRow(files_.rows()[row]); });
        ImGui::EndChild();
        // A name that is clicked can then be changed a little.
        const bool isClicked = result.isChanged && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
        if (isSaving() && isClicked && chosenRow()->kind == Row::Kind::File)
            typed_ = fs::path(typed_).replace_filename(chosenRow()->path.filename()).string();
        if (isSaving() && result.isChanged && chosen_ == 0) search();  // which is the name in the field
        return result.isDoubleClicked;
    }

    static void drawRow(const Row& row) {
        const float margin = std::round(em(0.4F));
        ImGui::SetCursorPos({margin, ImGui::GetCursorPosY() + std::round(em(0.25F))});
        const float width = ImGui::GetContentRegionAvail().x - margin;
        const bool leadsOn = row.kind == Row::Kind::Folder || row.kind == Row::Kind::RecentFiles;
        text(fitted(row.label, width), leadsOn ? kAccent : 0);
        const float spare = width - ImGui::GetItemRectSize().x - em(1);
        if (row.note.empty() || spare < em(2)) return;
        ImGui::SameLine(0, em(1));
        dimText(fitted(row.note, spare, true));
    }

    void drawPreview(float height) {
        const Row* row = chosenRow();
        const bool isOnRule = row != nullptr && row->kind == Row::Kind::File && isRuleFile(row->path);
        const bool isOnFile = row != nullptr && row->kind == Row::Kind::File && !isOnRule;
        previews_.want(isOnFile ? std::vector{row->path} : std::vector<fs::path>());
        drawAgainWhileReading(shell_, previews_);
        const std::shared_ptr<const Preview> preview = isOnFile ? previews_.find(row->path) : nullptr;

        ImGui::BeginChild("preview", {previewWidth(), height}, {}, ImGuiWindowFlags_NoScrollbar);
        const float side = std::clamp(std::round(height - em(5)), em(3), previewWidth());
        if (isOnFile) drawThumbnail(preview ? *preview : Preview(), side);
        if (isOnRule && !isSaving()) {
            dimWrappedText("A rule file. Opening it changes the rule, and keeps the cells.");
        } else if (preview && !preview->problem.empty()) {
            dimWrappedText(preview->problem);
        } else if (preview) {
            if (!preview->name.empty()) text(fitted(preview->name, previewWidth()));
            dimText(fitted(preview->size, previewWidth()));
            dimText(fitted(preview->rule, previewWidth()));
            dimWrappedText(preview->summary);
        }
        ImGui::EndChild();
    }

    FileUse use_;
    FileList files_;
    std::string typed_;
    int chosen_ = 0;
    bool showsAllFiles_ = false;
    std::optional<fs::path> inTheWay_;  ///< that the user is being asked about
    PreviewReader previews_{thumbnailSideFor(previewWidth()), shell_.ruleFolders()};
};

}  // namespace

std::unique_ptr<Form> openDialog(Shell& shell) {
    return std::make_unique<FileChooser>(shell, FileUse::Open);
}

std::unique_ptr<Form> saveAsDialog(Shell& shell) {
    return std::make_unique<FileChooser>(shell, FileUse::Save);
}

}  // namespace vida
