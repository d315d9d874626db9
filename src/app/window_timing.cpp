#include "app/window_timing.h"

#include <cmath>

#include "core/errors.h"
#include "window/volume/volume_window.h"
#include "window/window.h"

namespace vida {
namespace {

void turnUntil(Window& window, const std::function<bool()>& isDone) {
    while (!isDone()) {
        window.turn();
        const Messages::Message& message = window.workspace().messages.current();
        if (message.isError) throw Failure("{}", message.text);
    }
}

void perform(Window& window, const Session::Command& command) {
    const std::uint64_t number = window.workspace().post(command);
    turnUntil(window, [&] { return window.workspace().frame().commandsDone >= number; });
}

void timeGenerations(Window& window, WindowTiming& timing) {
    constexpr int kRounds = 6;
    constexpr int kGenerations = 15;
    Workspace& workspace = window.workspace();
    window.setPaced(false);
    timing.bare = Seconds::max();
    timing.withPanels = Seconds::max();
    for (int round = 0; round < 2 * kRounds; ++round) {
        workspace.showsPanels = round % 2 == 1;
        const BigInt end = workspace.frame().generation + kGenerations;
        const auto start = Clock::now();
        turnUntil(window, [&] { return workspace.frame().generation >= end; });
        Seconds& best = workspace.showsPanels ? timing.withPanels : timing.bare;
        best = std::min(best, since(start) / kGenerations);
    }
}

void timePanning(Window& window, WindowTiming& timing) {
    constexpr Seconds kDuration{2};
    constexpr double kPixelsPerFrame = 4;
    constexpr double kTurnPerFrame = 0.1;  // in radians, so the view goes round and round
    Workspace& workspace = window.workspace();
    window.setPaced(true);
    int frames = 0;
    auto lastFrame = Clock::now();
    window.onEveryFrame([&] {
        timing.longestFrame = std::max(timing.longestFrame, since(lastFrame));
        lastFrame = Clock::now();
        const double angle = kTurnPerFrame * ++frames;
        workspace.board.navigator.drag(kPixelsPerFrame * glm::dvec2(std::cos(angle), std::sin(angle)));
        workspace.window.events().push_back({.kind = Event::Kind::Redraw});
    });
    const BigInt first = workspace.frame().generation;
    const auto start = Clock::now();
    turnUntil(window, [&] { return since(start) >= kDuration; });
    window.onEveryFrame(nullptr);
    timing.framesPerSecond = frames / since(start).count();
    timing.generationsPerSecond = (workspace.frame().generation - first).toDouble() / since(start).count();
}

}  // namespace

std::optional<WindowTiming> timeWindow(const WindowOptions& options, const Limits& limits,
                                       const Rect& checked) {
    if (!GlfwWindow::hasDisplay()) return std::nullopt;
    WindowTiming timing;  // outlives the window, whose commands write to it
    Window window(options, limits);
    window.workspace().dialog = nullptr;
    perform(window, [](SessionState& session) { session.player().setRunning(true); });
    timeGenerations(window, timing);
    timePanning(window, timing);
    perform(window, [&](SessionState& session) {
        session.player().setRunning(false);
        session.editor().select(checked);
        timing.cells = session.editor().selectedCells();
    });
    timing.generation = window.workspace().frame().generation;
    return timing;
}

std::optional<TurningTiming> timeTurning(const VolumeWindowOptions& options, const Limits& limits) {
    constexpr int kFramesToAdapt = 10;
    constexpr Seconds kDuration{2};
    constexpr glm::dvec2 kPixelsPerFrame{8, 0};
    if (!GlfwWindow::hasDisplay()) return std::nullopt;
    VolumeWindow window(options, limits);
    VolumeWorkspace& workspace = window.workspace();
    workspace.dialog = nullptr;
    const auto drawTurned = [&] {
        workspace.solid.orbiter.dragRound(kPixelsPerFrame);
        for (const std::uint64_t before = window.framesDrawn(); window.framesDrawn() == before;)
            window.turn();
        const Messages::Message& message = workspace.messages.current();
        if (message.isError) throw Failure("{}", message.text);
    };
    for (int frame = 0; frame < kFramesToAdapt; ++frame) drawTurned();

    int frames = 0;
    double shares = 0;
    const auto start = Clock::now();
    for (; since(start) < kDuration; ++frames) {
        drawTurned();
        shares += 1 / workspace.solid.reduction();
    }
    const Extent size = workspace.window.size();
    const auto reduced = [&](int side) { return static_cast<int>(std::lround(side * shares / frames)); };
    return TurningTiming{frames / since(start).count(), size, {reduced(size.width), reduced(size.height)}};
}

}  // namespace vida
