#include "window/actions.h"

#include "core/text.h"
#include "window/workspace.h"

namespace vida {
namespace {

template <Dialog kDialog>
void ask(Workspace& w) {
    w.dialog = kDialog;
}

template <Transform kTransform>
void turn(Workspace& w) {
    w.editor.transform(kTransform);
}

template <int kRight, int kDown>
void pan(Workspace& w) {
    w.keepsFitting = false;
    w.navigator.scroll(glm::dvec2(kRight, kDown) / 8.0);
}

template <int kNotches>
void zoom(Workspace& w) {
    w.keepsFitting = false;
    w.navigator.zoom(kNotches);
}

template <bool Workspace::*kSwitch>
void flip(Workspace& w) {
    w.*kSwitch = !(w.*kSwitch);
}

template <bool Workspace::*kSwitch>
bool isOn(const Workspace& w) {
    return w.*kSwitch;
}

void openClipboard(Workspace& w) {
    w.open([&] { return Input::fromText("the clipboard", w.screen.clipboard()); });
}

void cut(Workspace& w) {
    if (!w.editor.selection().empty()) w.copy();
    w.editor.fillSelection(Soup(0, 0));
}

void cancel(Workspace& w) {
    if (w.editor.paste()) return w.editor.endPaste();
    w.editor.select({});
    w.inquest.reset();
    if (!w.player.isRunning() || w.player.isMidStep()) w.player.setRunning(false);
}

void fit(Workspace& w) {
    w.fit();
    if (!kEverywhere.contains(w.player.statistics().rect()))
        w.tell("the pattern reaches past the 64-bit range, which is as far as the view goes");
}

void nextTheme(Workspace& w) {
    const auto now = std::ranges::find(themes(), w.theme.name, &Theme::name);
    w.setTheme(now == themes().end() || now + 1 == themes().end() ? themes()[0] : now[1]);
    w.tell(fmt::format("theme {}: {}", w.theme.name, w.theme.description));
}

constexpr auto kActions = std::to_array<Action>({
    {"File", "New board...", "N", ask<Dialog::NewBoard>},
    {"File", "Pattern library...", "Ctrl+L", ask<Dialog::Library>},
    {"File", "Open...", "Ctrl+O", ask<Dialog::Open>},
    {"File", "Open the clipboard", "Ctrl+Shift+O", openClipboard},
    {"File", "Save", "Ctrl+S", [](Workspace& w) { w.save(); }},
    {"File", "Save as...", "Ctrl+Shift+S", ask<Dialog::SaveAs>},
    {"File", "PNG snapshot", "P", [](Workspace& w) { w.takeSnapshot(); }},
    {"File", "Record frames", "Shift+P", [](Workspace& w) { w.toggleRecording(); },
     [](const Workspace& w) { return w.framesRecorded().has_value(); }},
    {"File", "Export...", "Ctrl+E", ask<Dialog::Export>},
    {"File", "Quit", "Ctrl+Q", [](Workspace& w) { w.quit(); }},

    {"Edit", "Undo", "Ctrl+Z",
     [](Workspace& w) { w.travel([&] { return w.history.undo(); }, "there is nothing to undo"); }},
    {"Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y",
     [](Workspace& w) { w.travel([&] { return w.history.redo(); }, "there is nothing to redo"); }},
    {"Edit", "Select all", "Ctrl+A", [](Workspace& w) { w.editor.selectAll(); }},
    {"Edit", "Cut", "Ctrl+X", cut},
    {"Edit", "Copy", "Ctrl+C", [](Workspace& w) { w.copy(); }},
    {"Edit", "Paste", "Ctrl+V", [](Workspace& w) { w.paste(); }},
    {"Edit", "Erase", "Delete", [](Workspace& w) { w.editor.fillSelection(Soup(0, 0)); }},
    {"Edit", "Random fill", "R", [](Workspace& w) { w.editor.fillSelection(Soup(0.375, freshSeed())); }},
    {"Edit", "Rotate right", ">", turn<Transform::RotateClockwise>},
    {"Edit", "Rotate left", "<", turn<Transform::RotateAnticlockwise>},
    {"Edit", "Flip left-right", "X", turn<Transform::FlipLeftRight>},
    {"Edit", "Flip top-bottom", "Y", turn<Transform::FlipTopBottom>},
    {"Edit", "Deselect, or cancel", "Esc", cancel},
    {"Edit", "Clear the board", "Ctrl+N",
     [](Workspace& w) { w.startAfresh(w.simulation().ruleAndGrid(), {}); }},

    {"Run", "Run or pause", "Enter",
     [](Workspace& w) { w.player.setRunning(!w.player.isRunning() && !w.player.isMidStep()); }},
    {"Run", "One generation", "Space", [](Workspace& w) { w.player.stepBy(1); }},
    {"Run", "One step", "Tab", [](Workspace& w) { w.player.stepBy(w.player.step()); }},
    {"Run", "One generation back", "B", [](Workspace& w) { w.goTo(w.history.generation() - 1); }},
    {"Run", "Back to the start", "Ctrl+R",
     [](Workspace& w) { w.travel([&] { return w.history.reset(); }, "this is the start"); }},
    {"Run", "Go to generation...", "G", ask<Dialog::GoTo>},
    {"Run", "Faster", "+ =", [](Workspace& w) { w.player.faster(); }},
    {"Run", "Slower", "-", [](Workspace& w) { w.player.slower(); }},
    {"Run", "Rule...", "U", ask<Dialog::Rule>},
    {"Run", "Identify", "F6", [](Workspace& w) { w.identify(); }},

    {"View", "Zoom in", "]", zoom<2>},
    {"View", "Zoom out", "[", zoom<-2>},
    {"View", "Fit", "F", fit},
    {"View", "Keep fitting", "T", flip<&Workspace::keepsFitting>, isOn<&Workspace::keepsFitting>},
    {"View", "Grid", "L", flip<&Workspace::grid>, isOn<&Workspace::grid>},
    {"View", "Next theme", "C", nextTheme},
    {"View", "Population graph", "Shift+G", flip<&Workspace::showsGraph>, isOn<&Workspace::showsGraph>},
    {"View", "Panels", "F10", flip<&Workspace::showsPanels>, isOn<&Workspace::showsPanels>},
    {"View", "Full screen", "F11", [](Workspace& w) { w.screen.toggleFullScreen(); }},
    {"View", "Help", "H F1 ?", ask<Dialog::Help>},

    {"", "Pan left", "Left", pan<-1, 0>},
    {"", "Pan right", "Right", pan<1, 0>},
    {"", "Pan up", "Up", pan<0, -1>},
    {"", "Pan down", "Down", pan<0, 1>},
});

}  // namespace

std::span<const Action> actions() {
    return kActions;
}

const Action* actionFor(std::string_view key) {
    for (const Action& action : kActions) {
        if (std::ranges::count(words(action.keys), key) > 0) return &action;
    }
    return nullptr;
}

}  // namespace vida
