#include "window/workspace.h"

#include "window/actions.h"
#include "window/document_news.h"

namespace vida {
namespace {

/// Input waits no longer than this for a command that may change its meaning.
constexpr Seconds kLongestAwait{0.25};

/// For a thread that is waiting for the session, which may need it.
void serveOrSleep(GlfwWindow& window, WindowContext& context) {
    constexpr Seconds kPatience{0.05};
    if (!context.hasCall()) window.sleep(deadlineIn(kPatience));
    context.serveCall();
}

Session::Options sessionOptions(GlfwWindow& window, WindowContext& context, const WindowOptions& options) {
    return {options.setup,    options.output,
            GlfwWindow::wake, [&] { serveOrSleep(window, context); },
            options.source,   PatternScript::reader(options.step)};
}

}  // namespace

Workspace::Workspace(GlfwWindow& glfw, WindowContext& context, const EngineFactory& factory,
                     const WindowOptions& options, const Settings& remembered)
    : Shell(glfw, flatKeymap(), remembered, options.report),
      board(options.view),
      director(board, options),
      pictures(board, director, context),
      context_(context),
      memory_(factory.limits().memory),
      ruleFolders_(options.setup.ruleFolders),
      session_(factory, sessionOptions(glfw, context, options)) {
    takeNews();
}

std::uint64_t Workspace::post(Session::Command command, std::string label) {
    commandsPosted_ = session_.post(std::move(command), std::move(label));
    return commandsPosted_;
}

void Workspace::postAndAwait(Session::Command command, std::string label) {
    awaitedCommand_ = post(std::move(command), std::move(label));
    awaitedUntil_ = deadlineIn(kLongestAwait);
}

bool Workspace::isAwaiting() const {
    return frame_->commandsDone < awaitedCommand_ && !frame_->activity && Clock::now() < awaitedUntil_;
}

void Workspace::drawAgain() {
    // Each command that is done brings a frame.
    const bool isFrameComing = frame_->commandsDone < commandsPosted_;
    if (!isFrameComing) post([](SessionState& /*session*/) {});
}

void Workspace::takeNews() {
    const std::shared_ptr<const Frame> earlier = std::exchange(frame_, session_.takeFrame());
    board.setRule(frame_->ruleAndGrid.rule);
    board.show(frame_->cells);
    if (earlier && earlier->boardsOpened != frame_->boardsOpened) showNewBoard(*earlier);
    if (earlier && !earlier->running) frameRate.restart();
    messages.dropIfOld();
    for (const Notice& notice : session_.takeNotices()) take(notice);
    takeDocumentNews(*this, earlier.get());
}

void Workspace::showNewBoard(const Frame& earlier) {
    constexpr double kLeastZoomForDrawing = 4;
    editTools.isPicking = false;
    const bool wasOnlyCleared =
        frame_->statistics.rect().empty() && frame_->ruleAndGrid.topology == earlier.ruleAndGrid.topology;
    if (wasOnlyCleared && board.navigator.view().zoom >= kLeastZoomForDrawing) return board.takeCamera();
    board.jumpToWhole(*frame_);
}

void Workspace::take(const Notice& notice) {
    switch (notice.kind) {
        case Notice::Kind::Background:
            return messages.log(notice.text);
        case Notice::Kind::Information:
            return messages.show(notice.text);
        case Notice::Kind::Error:
            return showError(notice.command, notice.text);
        case Notice::Kind::AskToSave:
            dialog = unsavedDialog;
            return;
        case Notice::Kind::AskToRecover:
            dialog = recoverDialog;
            return;
        case Notice::Kind::Quit: {
            const auto pattern = notice.text.empty() ? std::nullopt : std::optional(notice.text);
            // Later commands may have drawn something.
            if (notice.command != commandsPosted_) return closeFor(pattern);
            handover_ = pattern;
            closing_ = true;
        }
    }
}

void Workspace::look(bool cursorOnBoard) {
    // From afar, a running cell changes too quickly to be read.
    const bool isReadable = board.navigator.view().zoom >= 1 || !frame_->running;
    const bool describesCell = cursorOnBoard && showsPanels && isReadable;
    Viewport viewport = board.viewport(describesCell ? std::optional(board.cellUnder(cursor)) : std::nullopt);
    viewport.overview = overview;
    session_.look(viewport);
}

std::string Workspace::title() const {
    const Frame& now = *frame_;
    std::string_view state = "paused";
    if (now.midStep) state = "stepping";
    if (now.running) state = "running";
    if (now.editing.paste) state = "pasting";
    if (now.replaying) state = "rewinding";
    if (now.runningCommand != 0) state = "working";
    if (framing) state = "framing";
    if (dialog != nullptr) state = "asking";
    const BigInt& population = now.statistics.population;
    return fmt::format("{}{} - generation {} - {} cell{} - {} - vida", now.document.title,
                       now.document.isUnsaved ? "*" : "", withCommas(now.generation), withCommas(population),
                       population == 1 ? "" : "s", state);
}

OnScreen Workspace::onScreen() const {
    return {.view = board.navigator.view(),
            .selection = frame_->editing.selection,
            .look = board.look(),
            .gridLines = board.hasGrid(),
            .keepsFitting = board.keepsFitting,
            .step = frame_->speed.step,
            .stem = frame_->document.stem,
            .boardsOpened = frame_->boardsOpened};
}

std::string Workspace::readClipboard() {
    std::string text;
    context_.call([&] { text = window.clipboard(); });
    return text;
}

void Workspace::writeClipboard(const std::string& text) {
    context_.call([&] { window.setClipboard(text); });
}

void Workspace::cancel() {
    if (frame_->runningCommand != 0) return session_.interrupt(frame_->runningCommand);
    if (editTools.isPicking) {
        editTools.isPicking = false;
        return messages.dropHint();
    }
    post(&SessionState::cancel);
}

std::string Workspace::rescue() {
    context_.setFrameDrawer(nullptr);
    const auto task = std::make_shared<std::packaged_task<std::string(SessionState&)>>(&SessionState::rescue);
    std::future<std::string> outcome = task->get_future();
    post([task](SessionState& session) { (*task)(session); }, "Saving");
    while (outcome.wait_for(Seconds(0)) != std::future_status::ready) serveOrSleep(window, context_);
    try {
        return outcome.get();
    } catch (const std::exception& error) {
        return fmt::format("the board could not be saved: {}", error.what());
    }
}

void Workspace::closeFor(const std::optional<std::string>& pattern) {
    // Other work may be on its way to the drawing that is to be saved, so it is left to finish.
    if (frame_->activity && frame_->activity->label.starts_with(kExporting))
        session_.interrupt(frame_->runningCommand);
    postAndAwait([this, pattern](SessionState& session) { closeUnlessUnsaved(session, pattern); });
}

void Workspace::closeUnlessUnsaved(SessionState& session, const std::optional<std::string>& pattern) {
    session.quit([this, &session] { recorder.stop(session); }, pattern.value_or(""));
}

}  // namespace vida
