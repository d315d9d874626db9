// What comes into the window and goes out of it: files, pictures and the clipboard.
#include "core/text.h"
#include "export/png.h"
#include "formats/read.h"
#include "window/workspace.h"

namespace vida {

std::string Workspace::stem() const {
    std::string name;
    for (const char letter : history.simulation().credits.name.substr(0, 60)) {
        const bool plain = isDigit(letter) || (toLower(letter) >= 'a' && toLower(letter) <= 'z');
        if (plain || (letter != '\'' && !name.empty() && name.back() != '-'))
            name += plain ? toLower(letter) : '-';
    }
    if (name.ends_with('-')) name.pop_back();
    return name.empty() ? "vida" : name;
}

void Workspace::open(const std::function<Input()>& input) {
    // It is read before the question is asked, so that a bad file costs the user nothing.
    const auto started = std::make_shared<LoadedSimulation>(start(machine, input(), {}, 1e18));
    unlessUnsaved([this, started] {
        history.open(std::move(started->simulation));
        beginAnew(true);

        for (const std::string& notice : started->notices) tell(notice);
    });
}

void Workspace::recover(bool wanted) {
    dialog = Dialog::None;
    if (const auto file = autosave.orphan(); file && wanted) {
        open([&] { return Input::fromFile(*file); });
        editor.noteEdit();
    }
    autosave.settleOrphan(wanted);
}

void Workspace::save(const std::optional<std::filesystem::path>& path) {
    history.replay(kNoDeadline);
    const std::filesystem::path target =
        path.value_or(savedAs_.value_or(output_.value_or(unusedName(stem(), ".rle"))));
    const Notices notices = simulation().save(target);
    if (path) savedAs_ = path;
    savedEdits_ = editor.edits();
    autosave.discard();
    tell(notices.empty() ? "saved " + target.string() : notices[0]);
}

Picture Workspace::picture() {
    history.replay(kNoDeadline);
    refreshPicture();
    renderer.drawPicture(grid);
    return renderer.takePicture();
}

void Workspace::takeSnapshot() {
    const std::filesystem::path path = unusedName(stem(), ".png");
    savePng(path, picture(), false);
    tell("saved " + path.string());
}

void Workspace::toggleRecording() {
    if (const std::unique_ptr<FrameWriter> writer = std::move(recording_)) {
        attempt([&] {
            static_cast<void>(writer->finish());
            tell(fmt::format("recorded {} frames in {}", writer->frames(), recordingFolder_));
        });
        return;
    }
    recordingFolder_ = unusedName(stem() + "-frames", "").string();
    recordingSize_ = navigator.view().size;
    recording_ = std::make_unique<FrameWriter>(Destination::parse(recordingFolder_ + "/%05d.png"),
                                               recordingSize_, theme.palette(), 0, machine.options().threads);
    recording_->add(picture());
    tell(fmt::format("recording every step in {}; Shift+P stops", recordingFolder_));
}

std::optional<std::int64_t> Workspace::framesRecorded() const {
    return recording_ ? std::optional(recording_->frames()) : std::nullopt;
}

void Workspace::copy() {
    const Pattern cells = editor.selectedCells();
    if (cells.empty()) throw InputError("there are no live cells to copy");
    screen.setClipboard(toRle({{simulation().ruleAndGrid().rule, {}}}, cells));
    tell(fmt::format("copied {} cells as RLE", withCommas(cells.population())));
}

void Workspace::paste() {
    const std::string text = screen.clipboard();
    if (trim(text).empty()) throw InputError("the clipboard holds no text");
    const std::uint64_t memory = machine.memory() / 8;
    Document document = readDocument(Input::fromText("the clipboard", text), {.memory = memory});
    editor.beginPaste(toPattern(std::move(document.cells), memory));
    const Rule& rule = document.description.ruleAndGrid.rule;
    if (rule.table() != simulation().ruleAndGrid().rule.table()) {
        tell(fmt::format("this pattern is meant for {}; Ctrl+Shift+O opens it with its rule", rule.name()));
    }
    for (const std::string& notice : document.notices) tell(notice);
}

}  // namespace vida
