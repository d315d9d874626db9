// The window's loop: wait, take input, step, draw.
#include "window/window.h"

#include <thread>

#include "export/export_frames.h"
#include "platform/signals.h"
#include "window/actions.h"
#include "window/dialogs.h"
#include "window/mouse.h"

namespace vida {
namespace {

using Kind = Event::Kind;

/// Panels size themselves and take the keyboard over this many frames.
constexpr int kFramesToSettle = 4;

/// An idle window wakes this often, only to look for SIGINT.
constexpr Seconds kLongestWait{0.25};

/// A soup that runs at full frame rate on this machine, and is far larger than the screen.
Setup showcase(GlfwWindow& screen, const MachineOptions& options) {
    Machine machine(options, screen.device());
    const bool onGpu = screen.device().hardware && screen.device().canCompute;
    std::int64_t height = onGpu                            ? (screen.device().freeMemory ? 18432 : 9216)
                          : machine.options().threads >= 8 ? 4608
                                                           : 2304;
    while (static_cast<std::uint64_t>(height * height) >
           machine.memoryFor(onGpu ? EngineKind::Gpu : EngineKind::Cpu))
        height /= 2;
    return {.soup = SoupSetup{0.35, freshSeed()}, .topology = Topology::board(height * 16 / 9, height)};
}

class Window {
public:
    explicit Window(const WindowOptions& options)
        : screen_(options.view.size),
          gui_(screen_),
          workspace_(screen_, options, options.showcase ? showcase(screen_, options.machine) : options.setup),
          mouse_(workspace_) {
        gui_.beginFrame({});  // gives the panels their sizes
        gui_.endFrame();
        aimCamera(options);
        if (options.showcase || (!options.play && !options.view.size))
            workspace_.hint("Click to draw, Enter to run or pause, wheel to zoom, H for help");
        screen_.show();
    }

    void run() {
        const Seconds interval = screen_.frameInterval();
        while (!workspace_.isClosing()) {
            checkInterrupt();
            const bool wasThinking = workspace_.inquest && !verdictShown_;
            screen_.wait(
                std::min(unsettled_ > 0 ? Deadline() : workspace_.nextWork(), deadlineIn(kLongestWait)));
            verdictShown_ = workspace_.inquest && workspace_.inquest->isDone();
            if (!screen_.events().empty() || (wasThinking && verdictShown_)) unsettled_ = kFramesToSettle;
            if (unsettled_ == 0 && Clock::now() < workspace_.nextWork()) continue;
            frame();
            if (workspace_.wantedExport) workspace_.attempt([&] { exportAnimation(); });
            // Where the display does not set the pace, this does.
            if (screen_.events().empty()) std::this_thread::sleep_until(lastFrame_ + 0.97 * interval);
        }
    }

    FrameTimes time() {
        constexpr int kRounds = 6;
        constexpr int kFrames = 15;
        screen_.setWaitsForDisplay(false);
        workspace_.dialog = Dialog::None;
        workspace_.player.setRunning(true);
        std::array<Seconds, 2> best{Seconds::max(), Seconds::max()};
        for (int round = 0; round < 2 * kRounds; ++round) {
            checkInterrupt();
            workspace_.showsPanels = round % 2 == 1;
            const auto start = Clock::now();
            for (const BigInt end = workspace_.history.generation() + kFrames;
                 workspace_.history.generation() < end;) {
                screen_.wait({});
                frame();
            }
            best[round % 2] = std::min(best[round % 2], since(start) / kFrames);
        }
        return {best[0], best[1]};
    }

private:
    /// With a size, a region or a zoom, the window shows just what `export` would.
    void aimCamera(const WindowOptions& options) {
        const ViewOptions& view = options.view;
        const Topology& topology = workspace_.simulation().ruleAndGrid().topology;
        const Rect region = view.region.value_or(
            topology.isBounded() ? topology.extent()
                                 : withMargin(workspace_.player.statistics().rect() & kEverywhere));
        Navigator& navigator = workspace_.navigator;
        navigator.resize(screen_.size(), static_cast<int>(barHeight()));
        navigator.fit(region);
        navigator.arrive();
        if (!view.size && !view.region && !view.cellSize) return;
        const Camera fitting = Camera::fitting(region, screen_.size());
        navigator.jumpTo({fitting.centre, view.cellSize.value_or(fitting.zoom)});
    }

    void frame() {
        const Seconds elapsed = since(std::exchange(lastFrame_, Clock::now()));
        unsettled_ = std::max(unsettled_ - 1, 0);
        workspace_.navigator.resize(screen_.size(),
                                    workspace_.showsPanels ? static_cast<int>(barHeight()) : 0);
        takeEvents();
        const bool wasIdle = elapsed > Seconds(0.1) && !workspace_.player.isRunning();
        workspace_.work(wasIdle ? Seconds(0.016) : elapsed);

        workspace_.renderer.drawToWindow(workspace_.grid);
        const bool cursorOnBoard =
            workspace_.cursor.x >= 0 && !gui_.hasAllInput() && !gui_.isOverPanel(workspace_.cursor);
        gui_.beginFrame(elapsed);
        drawMarks(workspace_);
        if (workspace_.showsPanels) {
            drawInsight(workspace_, cursorOnBoard);
            drawBar(workspace_);
        }
        if (std::exchange(formFor_, workspace_.dialog) != workspace_.dialog) {
            form_ = makeForm(workspace_);
            formAge_ = 0;
        }
        if (form_) form_->draw();
        if (formFor_ != workspace_.dialog || (form_ && ++formAge_ <= kFramesToSettle))
            unsettled_ = kFramesToSettle;
        drawMessage(workspace_);
        gui_.endFrame();
        screen_.swap();

        const bool ready = !form_ || formAge_ >= kFramesToSettle;
        if (ready && (!workspace_.player.isRunning() || since(lastTitle_) > Seconds(0.25))) {
            screen_.setTitle(workspace_.title());
            lastTitle_ = Clock::now();
        }
    }

    /// Events wait their turn while the panels catch up, so that quick typing and clicking lose nothing.
    void takeEvents() {
        std::deque<Event>& events = screen_.events();
        while (!events.empty() && formFor_ == workspace_.dialog && (!form_ || formAge_ >= kFramesToSettle)) {
            // What follows a short step acts on its result.
            if (stepJustAsked_ && workspace_.player.isMidStep()) break;
            const Event event = std::move(events.front());
            events.pop_front();
            const bool wasMidStep = workspace_.player.isMidStep();
            bool needsFrame = false;
            workspace_.attempt([&] { needsFrame = take(event); });
            stepJustAsked_ = !wasMidStep && workspace_.player.isMidStep();
            if (needsFrame) break;
        }
        stepJustAsked_ = false;
    }

    /// True if the panels must see it before the next.
    bool take(const Event& event) {
        const bool panelsHaveAll = gui_.hasAllInput() || workspace_.dialog != Dialog::None;
        switch (event.kind) {
            case Kind::Move:
                workspace_.cursor = event.position;
                mouse_.handle(event);
                return gui_.take(event) ||
                       (!mouse_.isDragging() && gui_.isOverPanel(event.position) && nextIs(Kind::Press));
            case Kind::Press:
            case Kind::Release:
            case Kind::Wheel:
                if (!mouse_.isDragging() && (panelsHaveAll || gui_.isOverPanel(event.position)))
                    return gui_.take(event);
                mouse_.handle(event);
                return false;
            case Kind::KeyUp:
                return gui_.take(event);
            case Kind::KeyDown:
            case Kind::Letter:
                if (workspace_.dialog == Dialog::Help && (event.text == "H" || event.text == "F1"))
                    workspace_.dialog = Dialog::None;
                // The letter of the key that opened a dialog is not typed into it.
                if (event.kind == Kind::Letter && std::exchange(keyWasAction_, false)) return false;
                keyWasAction_ = false;
                if (panelsHaveAll) return gui_.take(event);
                if (const Action* action = actionFor(event.text);
                    action != nullptr && !workspace_.editor.isDrawing()) {
                    keyWasAction_ = event.kind == Kind::KeyDown;
                    action->perform(workspace_);
                }
                return false;
            case Kind::Drop:
                workspace_.open([&] { return Input::fromFile(event.text); });
                return false;
            case Kind::Close:
                workspace_.quit();
                return false;
            default:
                return false;
        }
    }

    [[nodiscard]] bool nextIs(Kind kind) {
        return !screen_.events().empty() && screen_.events().front().kind == kind;
    }

    /// Films a copy of the board. Meanwhile the window shows only the progress, and Esc stops it.
    void exportAnimation() {
        const ExportRequest request = *std::exchange(workspace_.wantedExport, {});
        workspace_.history.replay(kNoDeadline);
        const Simulation& original = workspace_.simulation();
        Simulation copy(workspace_.machine, original.ruleAndGrid(),
                        original.engine().kind() == EngineKind::Gpu ? 1e30 : 0);
        copy.restore(original.engine().snapshot(), original.generation());
        const ExportResult result = exportFrames(copy, request, [&](double done) {
            if (since(lastFrame_) < Seconds(0.1)) return;
            screen_.wait({});
            for (const Event& event : std::exchange(screen_.events(), {})) {
                if (event.kind == Kind::KeyUp || event.kind == Kind::Release) gui_.take(event);
                if (event.kind == Kind::Close || (event.kind == Kind::KeyDown && event.text == "Esc"))
                    throw Interrupted();
            }
            workspace_.hint(
                fmt::format("Exporting {}: {:.0f}%. Esc stops it.", request.destination.name, 100 * done));
            workspace_.renderer.drawToWindow(workspace_.grid);
            gui_.beginFrame(since(std::exchange(lastFrame_, Clock::now())));
            drawMessage(workspace_);
            gui_.endFrame();
            screen_.swap();
        });
        workspace_.tell(result.notices.empty() ? "saved " + request.destination.name : result.notices[0]);
        unsettled_ = kFramesToSettle;
    }

    GlfwWindow screen_;
    Gui gui_;
    Workspace workspace_;
    Mouse mouse_;
    std::unique_ptr<Form> form_;
    Dialog formFor_ = Dialog::None;
    int formAge_ = 0;
    int unsettled_ = kFramesToSettle;
    bool stepJustAsked_ = false;
    bool keyWasAction_ = false;
    bool verdictShown_ = false;
    Clock::time_point lastFrame_ = Clock::now();
    Clock::time_point lastTitle_;
};

}  // namespace

void runWindow(const WindowOptions& options) {
    deferInterrupts();
    Window(options).run();
}

std::optional<FrameTimes> timeWindow(const WindowOptions& options) {
    if (!GlfwWindow::hasDisplay()) return std::nullopt;
    return Window(options).time();
}

}  // namespace vida
