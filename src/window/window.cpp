// The window's loop. It takes input, draws the session's latest frame, and between frames lends the GPU to
// the session. It steps nothing and waits for nothing.
#include "window/window.h"

#include "window/bar_figures.h"
#include "window/panels.h"
#include "window/showcase.h"
#include "window/viewfinder.h"

namespace vida {
namespace {

/// An idle window wakes this often, only to poll its limits.
constexpr Seconds kLongestWait{0.25};

/// Where the display does not set the pace, frames come a little sooner than it would.
constexpr double kShareOfInterval = 0.97;

/// An idle window gives the session this many of the display's intervals to answer, before it draws.
constexpr double kIntervalsToAnswer = 2.5;

constexpr Seconds kTimeForHint{6};
/// The showcase's hint waits to be followed, but not for ever.
constexpr Seconds kTimeForInvitation{45};

WindowOptions completed(WindowOptions options, gl::Context& context, const Limits& limits) {
    if (options.showcase) options.setup = showcaseFor(context, limits);
    return options;
}

/// What `options` settles is left as it is.
void recallSettings(Workspace& workspace, const WindowOptions& options) {
    const Settings& settings = workspace.settings;
    BoardView& board = workspace.board;
    if (settings.theme && !options.namesTheme) board.setTheme(Theme::named(*settings.theme));
    if (settings.hasGrid && !options.view.gridLines) board.setGrid(*settings.hasGrid);
    workspace.showsGraph = settings.showsGraph.value_or(true);
    workspace.showsMinimap = settings.showsMinimap.value_or(options.showcase);
    workspace.shot.recall(settings);
}

}  // namespace

Window::Window(const WindowOptions& options, const Limits& limits)
    : limits_(limits),
      settingsFile_(options.settingsFile),
      glfw_(sizeFor(options.view.size, settingsFile_.settings())),
      context_(glfw_),
      gui_(glfw_),
      workspace_(glfw_, context_, makeEngineFactory(options.machine, context_, limits),
                 completed(options, context_, limits), settingsFile_.settings()),
      settingsKeeper_(workspace_, settingsFile_, !options.view.size),
      mouse_(workspace_),
      minimap_(workspace_),
      palette_(workspace_),
      menus_(workspace_),
      dialogs_(workspace_),
      input_(workspace_, gui_, mouse_, menus_, dialogs_) {
    recallSettings(workspace_, options);
    gui_.beginFrame({});  // gives the panels their sizes
    gui_.endFrame();
    aimCamera(options.view);
    if (options.showcase) {
        beginShowcase();
    } else if (!options.play && !options.view.size && workspace_.hasRoomForHint()) {
        const bool showsEachCell = workspace_.board.navigator.view().zoom >= 1;
        workspace_.messages.hint(fmt::format("{} to draw, Enter to run or pause, wheel to zoom, H for help",
                                             showsEachCell ? "Click" : "Drag"),
                                 kTimeForHint);
    }
    workspace_.look(false);
    workspace_.post([step = options.step, play = options.play](SessionState& session) {
        if (step) session.player().setSpeed({*step});
        if (play) session.player().runOnArrival();
    });
    context_.setFrameDrawer([this] { drawWithinCall(); });
    glfw_.show();
    settingsKeeper_.begin();
}

Window::~Window() {
    context_.setFrameDrawer(nullptr);
}

void Window::run() {
    while (!workspace_.isClosing()) turn();
}

void Window::turn() {
    limits_.poll();
    settingsKeeper_.saveIfDue();
    glfw_.sleep(context_.hasCall() ? Deadline() : std::min(nextFrame(true), deadlineIn(kLongestWait)));
    const bool hasCall = context_.hasCall();
    const bool callsMayGoOn = Clock::now() < budgetEnd_ || Clock::now() < nextFrame(false);
    if (hasCall && callsMayGoOn) {
        context_.serveCall();
    } else if (Clock::now() >= nextFrame(true)) {
        doFrame();
    }
    if (failure_) std::rethrow_exception(failure_);
}

void Window::setPaced(bool paced) {
    glfw_.setWaitsForDisplay(paced);
    isPaced_ = paced;
}

Seconds Window::interval() const {
    return isPaced_ ? glfw_.frameInterval() : Seconds(0);
}

/// The panels take a new scale only as they are next drawn.
int Window::coveredRows() const {
    if (!workspace_.showsPanels) return 0;
    return static_cast<int>(barHeight() * glfw_.scale() / scale_);
}

/// With a size, a region or a zoom, the window shows just what `export` would.
void Window::aimCamera(const ViewOptions& view) {
    Navigator& navigator = workspace_.board.navigator;
    navigator.resize(glfw_.size(), coveredRows());
    if (!view.size && !view.region && !view.cellSize) return workspace_.board.jumpToWhole(workspace_.frame());
    navigator.fitExactly(view.region.value_or(BoardView::wholeOf(workspace_.frame())), view.cellSize);
    navigator.arrive();
}

void Window::beginShowcase() {
    Navigator& navigator = workspace_.board.navigator;
    navigator.fit(kOpeningScene);
    navigator.arrive();
    workspace_.post([](SessionState& session) { session.player().setSpeed({1, kShowcaseStepsPerSecond}); });
    workspace_.messages.hint(
        "This is the heart of a galaxy. Scroll to zoom out and see it all, or press H for help",
        kTimeForInvitation);
    zoomAtInvitation_ = navigator.view().zoom / scale_;
}

void Window::dropInvitationOnceFollowed() {
    constexpr double kShareOfZoom = 0.65;  // two notches of the wheel
    if (!zoomAtInvitation_) return;
    const double zoom = workspace_.board.navigator.view().zoom / scale_;
    const bool hasZoomedOut = zoom <= kShareOfZoom * *zoomAtInvitation_;
    if (hasZoomedOut || workspace_.frame().boardsOpened != 0) workspace_.messages.dropHint();
}

/// On Wayland a window learns its scale, and so its size in pixels, only once it has been shown.
void Window::followScale() {
    if (glfw_.scale() == scale_) return;
    scale_ = glfw_.scale();
    workspace_.board.navigator.refit();
}

/// Frames that only let the panels settle can wait for the session's calls.
Deadline Window::nextFrame(bool evenToSettle) const {
    if (Clock::now() < answerDue_ && !workspace_.hasNews()) return answerDue_;
    const bool isNeeded = glfw_.hasEvents() || workspace_.hasNews() || workspace_.board.isMoving() ||
                          annotations_.isBehind() || !dialogs_.isReady() || isInputUndrawn_ ||
                          (evenToSettle && framesToSettle_ > 0);
    const Deadline earliest = after(frameStart_, kShareOfInterval * interval());
    return isNeeded ? earliest : std::max(earliest, workspace_.messages.current().until);
}

/// A long call of the session's gives way through this.
void Window::drawWithinCall() {
    constexpr Seconds kPollGap{0.001};
    if (Clock::now() < budgetEnd_ || since(lastPoll_) < kPollGap || failure_) return;
    lastPoll_ = Clock::now();
    try {
        glfw_.sleep({});
        if (Clock::now() >= nextFrame(false)) doFrame();
    } catch (...) {
        failure_ = std::current_exception();  // it is the window's, and not the call's
    }
}

void Window::doFrame() {
    const bool wasIdle = since(budgetEnd_) > interval() && !isInputUndrawn_;
    const bool hasChanged = glfw_.hasEvents() || !dialogs_.isReady() || isInputUndrawn_;
    framesToSettle_ = hasChanged ? kFramesToSettle : std::max(framesToSettle_ - 1, 0);
    workspace_.board.navigator.resize(glfw_.size(), coveredRows());
    const std::uint64_t stepsBefore = workspace_.frame().stepsDone;
    takeNews();
    if (isInputUndrawn_) return drawFrame();

    const std::uint64_t commandsBefore = workspace_.commandsPosted();
    input_.take(glfw_.events());
    // An answer usually comes at once, and a frame drawn without it would only hold it up.
    // But ages and trails need every step to be drawn.
    const bool hasNewStep = workspace_.frame().stepsDone != stepsBefore;
    if (wasIdle && !hasNewStep && workspace_.commandsPosted() != commandsBefore) {
        isInputUndrawn_ = true;
        answerDue_ = deadlineIn(kIntervalsToAnswer * interval());
        return;
    }
    drawFrame();
}

void Window::drawFrame() {
    constexpr Seconds kLongestGlideStep{0.1};
    const Seconds elapsed = since(frameStart_);
    frameStart_ = Clock::now();
    isInputUndrawn_ = false;
    answerDue_ = {};

    followScale();
    BoardView& board = workspace_.board;
    workspace_.director.direct(workspace_.frame(), scale_);
    if (board.keepsFitting) board.fitPattern(workspace_.frame());
    board.navigator.glide(elapsed > kLongestGlideStep ? glfw_.frameInterval() : elapsed);
    dropInvitationOnceFollowed();
    const bool cursorOnBoard =
        workspace_.cursor.x >= 0 && !gui_.hasAllInput() && !gui_.isOverPanel(workspace_.cursor);
    workspace_.look(cursorOnBoard);

    board.drawToWindow();
    drawPanels(elapsed, cursorOnBoard);
    workspace_.look(cursorOnBoard);  // again, for the minimap
    glfw_.swap();
    workspace_.frameRate.add(1);
    updateTitle();
    if (frameListener_) frameListener_();
    budgetEnd_ = deadlineIn(*context_.frameBudget());
}

/// A panel that comes or changes needs some frames to find its size.
void Window::takeNews() {
    const auto panelsNow = [&] {
        const Frame& frame = workspace_.frame();
        return std::tuple(workspace_.messages.current().text, frame.identification,
                          frame.running ? std::nullopt : frame.underCursor, frame.editing);
    };
    const auto before = panelsNow();
    workspace_.takeNews();
    if (panelsNow() != before) framesToSettle_ = kFramesToSettle;
}

void Window::drawPanels(Seconds elapsed, bool cursorOnBoard) {
    gui_.beginFrame(elapsed);
    workspace_.overview.reset();
    if (workspace_.showsViewfinder()) {
        annotations_.draw({});  // only what will be filmed is shown
        drawViewfinder(workspace_);
    } else {
        drawOverlays(cursorOnBoard);
    }
    const bool isRunning = workspace_.frame().running || workspace_.frame().midStep;
    if (workspace_.showsPanels) drawBar(workspace_, menus_, isRunning, barFigures(workspace_));
    menus_.draw();
    dialogs_.draw();
    drawMessage(workspace_);
    gui_.endFrame();
}

void Window::drawOverlays(bool cursorOnBoard) {
    annotations_.draw(workspace_.director.annotations(workspace_.board.navigator.view()));
    drawMarks(workspace_, mouse_.pendingMoves());
    if (!workspace_.showsPanels) return;
    palette_.draw();
    const auto [top, bottom] = drawInsight(workspace_, cursorOnBoard);
    if (workspace_.showsMinimap) workspace_.overview = minimap_.draw(top, bottom);
}

/// A running count would make the title flicker, so then it changes only now and again.
void Window::updateTitle() {
    constexpr Seconds kTitleGap{0.25};
    const Frame& frame = workspace_.frame();
    const bool isDue =
        !frame.running || frame.commandsDone != titleCommands_ || since(lastTitle_) > kTitleGap;
    if (!isDue || !dialogs_.isReady() || frame.commandsDone == 0) return;
    glfw_.setTitle(workspace_.title());
    titleCommands_ = frame.commandsDone;
    lastTitle_ = Clock::now();
}

}  // namespace vida
