// The window's life from frame to frame. workspace_files.cpp has what comes in and goes out.
#include "window/workspace.h"

#include "core/numbers.h"

namespace vida {
namespace {

/// The stepping in one frame. However slow a step is, input waits no longer than about this.
constexpr Seconds kWorkPerFrame{0.02};

constexpr Seconds kAutosaveDelay{0.5};
constexpr std::uint64_t kLargestQuickAutosave = 20 << 20;
constexpr std::uint64_t kLargestAutosave = 300 << 20;
constexpr std::uint64_t kLargestHistory = 1 << 30;

History startHistory(Machine& machine, const Setup& setup,
                     const std::function<void(std::string_view)>& report) {
    constexpr double kEndless = 1e18;
    LoadedSimulation started = start(machine, setup, kEndless);
    for (const std::string& notice : started.notices) report(notice);
    if (setup.soup) report(fmt::format("the seed is {}", setup.soup->seed));
    return {std::move(started.simulation), setup.soup, std::min(kLargestHistory, machine.memory() / 4)};
}

}  // namespace

Workspace::Workspace(GlfwWindow& window, const WindowOptions& options, const Setup& setup)
    : screen(window),
      machine(options.machine, window.device()),
      history(startHistory(machine, setup, options.report)),
      theme(options.view.theme),
      grid(options.view.grid.value_or(true)),
      report_(options.report),
      output_(options.output) {
    beginAnew(false);
    if (options.step) player.setStep(*options.step);
    player.setRunning(options.play);
    if (autosave.orphan()) dialog = Dialog::Recover;
}

bool Workspace::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        tell(error.what(), true);
    } catch (const std::bad_alloc&) {
        player.setRunning(false);
        tell("out of memory", true);
    } catch (const std::runtime_error& error) {
        player.setRunning(false);
        tell(error.what(), true);
    }
    return false;
}

void Workspace::tell(const std::string& text, bool isError) {
    report_(text);
    message_ = {text, isError, deadlineIn(Seconds(isError ? 8 : 4))};
    const std::string_view firstWord = std::string_view(text).substr(0, text.find(' '));
    if (std::ranges::all_of(firstWord, [](char letter) { return letter >= 'a' && letter <= 'z'; }) &&
        !text.empty())
        message_.text[0] += 'A' - 'a';
}

void Workspace::work(Seconds elapsed) {
    if (!message_.text.empty() && Clock::now() >= message_.until) message_ = {};
    if (std::exchange(seenEdits_, editor.edits()) != editor.edits()) {
        shownView_.reset();
        player.noteChange();
        autosaveDue_ = std::min(autosaveDue_, deadlineIn(kAutosaveDelay));
    }
    // The board holds still under the pen.
    bool stepped = false;
    if (!editor.isDrawing()) attempt([&] { stepped = player.work(deadlineIn(kWorkPerFrame)); });
    player.updateFigures();
    if (keepsFitting) fit();
    navigator.glide(elapsed);
    if (!history.isReplaying() && !(recording_ && player.isMidStep())) refreshPicture();
    if (recording_ && stepped) {
        if (navigator.view().size != recordingSize_) return toggleRecording();
        if (!attempt([&] { recording_->add(picture()); })) recording_.reset();
    }
    autosaveIfDue();
}

void Workspace::refreshPicture() {
    const BigInt& generation = simulation().generation();
    if (shownView_ == navigator.view() && shownGeneration_ == generation) return;
    if (generation < shownGeneration_) renderer.forget();
    renderer.update(history.engine(), navigator.view(), generation != shownGeneration_);
    shownView_ = navigator.view();
    shownGeneration_ = generation;
}

void Workspace::autosaveIfDue() {
    if (Clock::now() < autosaveDue_) return;
    const std::uint64_t bytes = history.engine().memoryUsed();
    const bool wouldStutter = bytes > kLargestQuickAutosave && (player.isRunning() || editor.isDrawing());
    const bool mustWait = isUnsaved() && (autosave.isBusy() || history.isReplaying() || wouldStutter);
    autosaveDue_ = mustWait ? deadlineIn(kAutosaveDelay) : kNoDeadline;
    if (!mustWait && isUnsaved() && bytes <= kLargestAutosave) attempt([&] { autosave.save(simulation()); });
}

Deadline Workspace::nextWork() const {
    if (navigator.isGliding() || !shownView_ || seenEdits_ != editor.edits()) return {};
    return std::min({editor.isDrawing() ? kNoDeadline : player.nextWork(), autosaveDue_,
                     message_.text.empty() ? kNoDeadline : message_.until});
}

std::string Workspace::title() const {
    std::string_view state = player.isRunning() ? "running" : player.isMidStep() ? "stepping" : "paused";
    if (editor.paste()) state = "pasting";
    if (history.isReplaying()) state = "rewinding";
    if (dialog != Dialog::None) state = "asking";
    const BigInt& population = player.statistics().population;
    return fmt::format("{}{} - generation {} - {} cell{} - {} - vida", stem() == "vida" ? "untitled" : stem(),
                       isUnsaved() ? "*" : "", withCommas(history.generation()), withCommas(population),
                       population == 1 ? "" : "s", state);
}

void Workspace::fit() {
    const Topology& topology = simulation().ruleAndGrid().topology;
    const Rect pattern = player.statistics().rect() & kEverywhere;
    const bool wholeBoard =
        topology.isBounded() && (pattern.empty() || !topology.extent().contains(withMargin(pattern)));
    navigator.fit(wholeBoard ? topology.extent() : withMargin(pattern));
}

void Workspace::setTheme(const Theme& next) {
    theme = next;
    renderer.setTheme(theme);
    shownView_.reset();
    refreshPicture();
}

void Workspace::travel(const std::function<bool()>& move, const std::string& otherwise) {
    player.setRunning(false);
    const RuleAndGrid before = simulation().ruleAndGrid();
    if (!move())
        return tell(history.canReplay() ? otherwise : "this board is too large to keep a history of");
    history.replay(deadlineIn(kWorkPerFrame));
    renderer.forget();
    shownView_.reset();
    if (editor.edits() > editsAtStart_) editor.noteEdit();
    if (simulation().ruleAndGrid().topology == before.topology) return;
    editor.select({});
    player.updateFigures();
    fit();
}

void Workspace::goTo(const BigInt& generation) {
    player.setRunning(false);
    if (generation >= history.generation()) return player.stepBy(generation - history.generation());
    travel([&] { return history.rewindTo(generation); }, "there is no earlier generation to go back to");
}

void Workspace::unlessUnsaved(std::function<void()> work) {
    if (!isUnsaved()) return work();
    afterAgreement_ = std::move(work);
    dialog = Dialog::Unsaved;
}

void Workspace::proceedUnsaved() {
    dialog = Dialog::None;
    std::exchange(afterAgreement_, {})();
}

void Workspace::quit() {
    unlessUnsaved([this] {
        if (recording_) toggleRecording();
        autosave.discard();
        closing_ = true;
    });
}

void Workspace::beginAnew(bool fitting) {
    savedEdits_ = editsAtStart_ = editor.edits();
    savedAs_.reset();
    autosave.discard();
    editor.select({});
    player.setRunning(false);
    player.forgetSamples();
    player.updateFigures();
    renderer.forget();
    shownView_.reset();
    if (!history.canReplay()) {
        tell("this board is too large to keep a history of: only drawing can be undone");
    } else if (history.engine().memoryUsed() > kLargestAutosave) {
        tell("this board is too large to autosave; Ctrl+S saves it");
    }
    if (!fitting) return;
    const Topology& topology = simulation().ruleAndGrid().topology;
    topology.isBounded() ? navigator.fit(topology.extent()) : fit();
    navigator.arrive();
}

void Workspace::startAfresh(const RuleAndGrid& ruleAndGrid, const std::optional<SoupSetup>& soup) {
    unlessUnsaved([=, this] {
        const bool sameBoard = ruleAndGrid.topology == simulation().ruleAndGrid().topology;
        history.startAfresh(ruleAndGrid, soup);
        beginAnew(soup || !sameBoard);
    });
}

void Workspace::changeRuleAndGrid(const RuleAndGrid& ruleAndGrid) {
    history.changeRuleAndGrid(ruleAndGrid);
    editor.select(editor.selection());
    shownView_.reset();
    if (isUnsaved()) editor.noteEdit();
}

void Workspace::identify() {
    history.replay(kNoDeadline);
    Description description = simulation().description();
    if (editor.selection().empty() && history.engine().memoryUsed() > kLargestQuickAutosave) {
        throw InputError("this board is too large to identify here; select a part of it first");
    }
    if (!editor.selection().empty()) description.ruleAndGrid.topology = {};
    inquest = std::make_unique<Inquest>(
        description, editor.selection().empty() ? history.engine().snapshot() : editor.selectedCells(),
        GlfwWindow::wake);
}

}  // namespace vida
