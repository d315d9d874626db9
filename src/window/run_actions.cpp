#include "window/action_tables.h"

namespace vida {
namespace {

void runOrPause(SessionState& session) {
    if (session.editor().placePaste()) return;
    session.player().runOrPause();
}

void oneGeneration(SessionState& session) {
    session.stepBy(1);
}

void oneStep(SessionState& session) {
    session.stepBy(session.player().speed().step);
}

void toFirst(SessionState& session) {
    session.seek(session.timeline().first);
}

void toLast(SessionState& session) {
    session.seek(session.timeline().last);
}

void scrubBack(SessionState& session) {
    session.seek(session.timeline().before(session.generation()));
}

void scrubOn(SessionState& session) {
    session.seek(session.timeline().after(session.generation()));
}

void faster(SessionState& session) {
    session.player().faster();
}

void slower(SessionState& session) {
    session.player().slower();
}

constexpr auto kRunActions = std::to_array<Action>({
    {"Run", "Run or pause", "Enter", post<runOrPause>},
    {"Run", "One generation", "Space", post<oneGeneration>},
    {"Run", "One step", "Tab", post<oneStep>},
    {"Run", "One generation back", "B", post<&SessionState::stepBack>},
    {"Run", "Back to the start", "Ctrl+R", post<&SessionState::reset>},
    {"Run", "Go to generation...", "G", ask<goToDialog>},
    {"Run", "Back along the timeline", "Ctrl+Left", post<scrubBack>},
    {"Run", "On along the timeline", "Ctrl+Right", post<scrubOn>},
    {"Run", "Start of the timeline", "Home", post<toFirst>},
    {"Run", "End of the timeline", "End", post<toLast>},
    {"Run", "Faster", "+ =", post<faster>},
    {"Run", "Slower", "-", post<slower>},
    {"Run", "Exact step...", "S", ask<stepDialog>},
    {"Run", "Rule...", "U", ask<ruleDialog>},
    {"Run", "Obey patterns' scripts", "Shift+S", post<&SessionState::toggleScores>,
     [](const Workspace& w) { return w.frame().obeysScores; }},
});

}  // namespace

std::span<const Action> runActions() {
    return kRunActions;
}

}  // namespace vida
