#include "window/actions.h"

#include "core/text.h"
#include "window/workspace.h"

namespace vida {
namespace {

template <Dialog kDialog>
void ask(Workspace& w) {
    w.dialog = kDialog;
}

/// Posts a call of one of the session's functions, or of a function that takes the session.
template <auto kCommand>
void post(Workspace& w) {
    w.post(kCommand);
}

template <Transform kTransform>
void turn(SessionState& session) {
    session.editor().transform(kTransform);
}

template <int kRight, int kDown>
void pan(Workspace& w) {
    constexpr double kPressesPerWindow = 8;
    w.board.takeCamera();
    w.board.navigator.scroll(glm::dvec2(kRight, kDown) / kPressesPerWindow);
}

template <int kNotches>
void zoom(Workspace& w) {
    w.board.takeCamera();
    w.board.navigator.zoom(kNotches);
}

void flip(bool& setting) {
    setting = !setting;
}

void openClipboard(Workspace& w) {
    w.open([&w] { return Input::fromText("the clipboard", w.readClipboard()); });
}

void saveSnapshot(Workspace& w) {
    const View view = w.board.navigator.view();
    w.post([&w, view](SessionState& session) { w.pictures.saveSnapshot(session, view); }, "Saving");
}

template <Destination::Kind kFormat>
void record(Workspace& w) {
    w.post([&w](SessionState& session) { w.recorder.toggle(session, kFormat); }, "Saving");
}

template <Destination::Kind kFormat>
bool isRecording(const Workspace& w) {
    const auto status = w.recorder.status();
    return status && status->format == kFormat;
}

template <Destination::Kind kFormat>
constexpr Action recordAction(std::string_view label) {
    return {"File", label, recordingKey(kFormat), record<kFormat>, isRecording<kFormat>};
}

void quitWindow(Workspace& w) {
    w.quit();
}

void selectAll(SessionState& session) {
    session.editor().selectAll();
}

void erase(SessionState& session) {
    session.editor().fillSelection(Soup(0, 0));
}

void fillAtRandom(SessionState& session) {
    constexpr double kDensity = 0.375;
    session.editor().fillSelection(Soup(kDensity, freshSeed()));
}

void clearBoard(Workspace& w) {
    w.postAndAwait([](SessionState& session) { session.startAfresh(session.ruleAndGrid(), {}); });
}

void runOrPause(SessionState& session) {
    Player& player = session.player();
    player.setRunning(!player.isRunning() && !player.owesGenerations());
}

void oneGeneration(SessionState& session) {
    session.stepBy(1);
}

void oneStep(SessionState& session) {
    session.stepBy(session.player().speed().step);
}

void faster(SessionState& session) {
    session.player().faster();
}

void slower(SessionState& session) {
    session.player().slower();
}

void keepFitting(Workspace& w) {
    w.board.scriptHasCamera = false;
    flip(w.board.keepsFitting);
}

void fit(Workspace& w) {
    w.board.scriptHasCamera = false;
    w.board.fitPattern(w.frame());
    if (!kEverywhere.contains(w.frame().statistics.rect()))
        w.messages.show("the pattern reaches past the 64-bit range, which is as far as the view goes");
}

void nextTheme(Workspace& w) {
    const auto now = std::ranges::find(themes(), w.board.theme().name, &Theme::name);
    const bool wraps = now == themes().end() || now + 1 == themes().end();
    const Theme& next = wraps ? themes()[0] : now[1];
    w.board.setTheme(next);
    w.messages.show(fmt::format("theme {}: {}", next.name, next.description));
}

constexpr auto kActions = std::to_array<Action>({
    {"File", "New board...", "N", ask<Dialog::NewBoard>},
    {"File", "Pattern library...", "Ctrl+L", ask<Dialog::Library>},
    {"File", "Open...", "Ctrl+O", ask<Dialog::Open>},
    {"File", "Open the clipboard", "Ctrl+Shift+O", openClipboard},
    {"File", "Save", "Ctrl+S", [](Workspace& w) { w.save(); }},
    {"File", "Save as...", "Ctrl+Shift+S", ask<Dialog::SaveAs>},
    {"File", "PNG snapshot", "P", saveSnapshot},
    recordAction<Destination::Kind::PngFrames>("Record frames"),
    recordAction<Destination::Kind::Mp4>("Record an MP4"),
    recordAction<Destination::Kind::Gif>("Record a GIF"),
    {"File", "Export...", "Ctrl+E", ask<Dialog::Export>},
    {"File", "Quit", "Ctrl+Q", quitWindow},

    {"Edit", "Undo", "Ctrl+Z", post<&SessionState::undo>},
    {"Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y", post<&SessionState::redo>},
    {"Edit", "Select all", "Ctrl+A", post<selectAll>},
    {"Edit", "Cut", "Ctrl+X", [](Workspace& w) { w.copy(true); }},
    {"Edit", "Copy", "Ctrl+C", [](Workspace& w) { w.copy(false); }},
    {"Edit", "Paste", "Ctrl+V", [](Workspace& w) { w.paste(); }},
    {"Edit", "Erase", "Delete", post<erase>},
    {"Edit", "Random fill", "R", post<fillAtRandom>},
    {"Edit", "Rotate right", ">", post<turn<Transform::RotateClockwise>>},
    {"Edit", "Rotate left", "<", post<turn<Transform::RotateAnticlockwise>>},
    {"Edit", "Flip left-right", "X", post<turn<Transform::FlipLeftRight>>},
    {"Edit", "Flip top-bottom", "Y", post<turn<Transform::FlipTopBottom>>},
    {"Edit", "Deselect, or cancel", "Esc", [](Workspace& w) { w.cancel(); }},
    {"Edit", "Clear the board", "Ctrl+N", clearBoard},

    {"Run", "Run or pause", "Enter", post<runOrPause>},
    {"Run", "One generation", "Space", post<oneGeneration>},
    {"Run", "One step", "Tab", post<oneStep>},
    {"Run", "One generation back", "B", post<&SessionState::stepBack>},
    {"Run", "Back to the start", "Ctrl+R", post<&SessionState::reset>},
    {"Run", "Go to generation...", "G", ask<Dialog::GoTo>},
    {"Run", "Faster", "+ =", post<faster>},
    {"Run", "Slower", "-", post<slower>},
    {"Run", "Rule...", "U", ask<Dialog::Rule>},
    {"Run", "Identify", "F6", post<&SessionState::identify>},
    {"Run", "Obey patterns' scripts", "Shift+S", post<&SessionState::toggleScores>,
     [](const Workspace& w) { return w.frame().obeysScores; }},

    {"View", "Zoom in", "]", zoom<2>},
    {"View", "Zoom out", "[", zoom<-2>},
    {"View", "Fit", "F", fit},
    {"View", "Keep fitting", "T", keepFitting, [](const Workspace& w) { return w.board.keepsFitting; }},
    {"View", "Grid", "L", [](Workspace& w) { w.board.toggleGrid(); },
     [](const Workspace& w) { return w.board.hasGrid(); }},
    {"View", "Next theme", "C", nextTheme},
    {"View", "Minimap", "M", [](Workspace& w) { flip(w.showsMinimap); },
     [](const Workspace& w) { return w.showsMinimap; }},
    {"View", "Population graph", "Shift+G", [](Workspace& w) { flip(w.showsGraph); },
     [](const Workspace& w) { return w.showsGraph; }},
    {"View", "Panels", "F10", [](Workspace& w) { flip(w.showsPanels); },
     [](const Workspace& w) { return w.showsPanels; }},
    {"View", "Full screen", "F11", [](Workspace& w) { w.window.toggleFullScreen(); }},
    {"View", "Help", "H F1 ?", ask<Dialog::Help>},

    {"", "Pan left", "Left", pan<-1, 0>},
    {"", "Pan right", "Right", pan<1, 0>},
    {"", "Pan up", "Up", pan<0, -1>},
    {"", "Pan down", "Down", pan<0, 1>},
});

}  // namespace

bool Action::isAvailable(const Workspace& workspace) const {
    if (!workspace.framing) return true;
    const bool pans = menu.empty();
    return pans || menu == "View" || perform == quitWindow;
}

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
