#include "session/session_state.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"

namespace vida {

SessionState::SessionState(EngineFactory factory, const Setup& setup,
                           std::optional<std::filesystem::path> output, Hooks hooks,
                           const std::optional<Source>& source)
    : factory_(std::move(factory)),
      hooks_(std::move(hooks)),
      ruleFolders_(setup.ruleFolders),
      history_(loadFirst(setup), setup.plainSoup(), History::Settings::within(factory_.limits())),
      document_(history_, std::move(output)) {
    if (setup.soup) hooks_.notify(Notice::Kind::Background, fmt::format("the seed is {}", setup.soup->seed));
    Notices notices = std::exchange(firstNotices_, {});
    const bool wasReadWhole = notices.empty();
    std::ranges::move(readScore(source), std::back_inserter(notices));
    tellTogether(notices);
    beginPattern();
    if (!wasReadWhole) document_.spareFile();
    if (document_.autosave().orphan()) hooks_.notify(Notice::Kind::AskToRecover, "");
}

Simulation SessionState::loadFirst(const Setup& setup) {
    LoadedSimulation loaded = load(factory_, setup, Workload::interactive());
    firstNotices_ = std::move(loaded.notices);
    return std::move(loaded.simulation);
}

Deadline SessionState::nextWork(std::uint64_t stepsShown) const {
    const Deadline autosave = document_.nextAutosave();
    if (editor_.isDrawing()) return autosave;  // the board holds still under the pen
    if (isMidWork()) return {};
    return stepsShown == stepsDone_ ? std::min(autosave, player_.nextStep()) : autosave;
}

void SessionState::work(std::uint64_t stepsShown) {
    document_.autosaveIfDue(!player_.isRunning() && !editor_.isDrawing());
    if (editor_.isDrawing()) return;
    if (history_.isReplaying()) return history_.replay(deadlineIn(kWorkBetweenCommands));
    if (stepsShown == stepsDone_ && Clock::now() >= player_.nextStep()) {
        player_.beginStep(!stepListener_);  // a recording has every tick of a score
        if (!player_.isMidStep()) return endStep();
        if (!player_.isRunning()) finishShortStep();
    }
    if (player_.isMidStep()) continueStep();
}

bool SessionState::hasStepsToShow(std::uint64_t stepsShown) const {
    const bool isBetweenSteps = !player_.isRunning() && !isMidWork() && !editor_.isDrawing();
    return isBetweenSteps && (stepsShown != stepsDone_ || player_.owesGenerations());
}

void SessionState::continueStep() {
    const bool isLeap = player_.isLeaping();
    const std::uint64_t versionBefore = history_.version();
    const bool isDone = player_.work(deadlineIn(kWorkBetweenCommands));
    if (isLeap && history_.version() != versionBefore) observer_.noteJump();
    if (isDone) endStep();
}

void SessionState::endStep() {
    ++stepsDone_;
    if (player_.cue() == Player::Cue::Stop) player_.setRunning(false);
    if (player_.cue() == Player::Cue::Loop) loop();
    if (player_.owesGenerations()) return;                // to a listener, an approach is one step
    if (const auto listener = stepListener_) listener();  // a copy, since it may replace itself
}

std::string SessionState::halt() {
    player_.setRunning(false);
    if (!history_.isReplaying()) return "stopped";
    history_.stopReplay();
    return fmt::format("stopped at generation {}; Ctrl+Shift+Z goes on", withCommas(history_.generation()));
}

Frame SessionState::frame(const std::optional<Viewport>& viewport, bool midCommand) {
    if (history_.takeBranching())
        tell("this begins a new timeline, without the later edits; Ctrl+Z goes back to the old one");
    const bool hidesCells = midCommand || history_.isReplaying() || (stepListener_ && player_.isMidStep());
    if (viewport) observer_.count(*viewport, hidesCells);
    if (!hidesCells) observer_.takeStatistics(player_.isFlatOut() && !editor_.isDrawing());
    if (!viewport || !viewport->overview) {
        observer_.dropOverview();
    } else if (!hidesCells) {
        const bool isChanging = player_.isRunning() || player_.owesGenerations() || editor_.isDrawing();
        observer_.countOverview(*viewport->overview, isChanging);
    }
    observer_.describeCell(viewport && !hidesCells ? viewport->cursor : std::nullopt);

    const Engine& engine = history_.simulation().engine();
    Frame frame{.stepsDone = stepsDone_,
                .boardsOpened = boardsOpened_,
                .ruleAndGrid = ruleAndGrid(),
                .generation = history_.generation(),
                .timeline = history_.timeline(),
                .canReplay = history_.canReplay(),
                .engineName = std::string(engine.name()),
                .device = engine.device(),
                .document = document_.view(),
                .editing = editor_.view(),
                .running = player_.isRunning(),
                .midStep = player_.owesGenerations(),
                .replaying = history_.isReplaying(),
                .speed = player_.speed(),
                .generationsPerSecond = player_.generationsPerSecond(),
                .activity = activity(),
                .place = scorePlace(),
                .obeysScores = obeysScores_};
    observer_.fillIn(frame);
    try {
        frame.identification = identifier_.view();
    } catch (const std::exception& error) {
        hooks_.notify(Notice::Kind::Error, error.what());
        identifier_.close();
    }
    return frame;
}

std::shared_ptr<const CountedCells> SessionState::countPresent(const CountRequest& request) {
    static_cast<void>(history_.present());
    observer_.count({request, request}, false);
    return observer_.cells();
}

std::optional<Activity> SessionState::activity() const {
    if (history_.isReplaying() && since(replayBegan_) > kShortWork)
        return Activity{"Replaying to generation " + withCommas(history_.generation()),
                        history_.replayProgress()};
    if (player_.isMidStep() && !player_.isRunning() && player_.timeInStep() > kShortWork)
        return Activity{
            "Going to generation " + withCommas(history_.generation() + player_.generationsOwed()),
            player_.stepProgress()};
    return std::nullopt;
}

void SessionState::tellTogether(const Notices& notices) const {
    if (!notices.empty()) tell(fmt::format("{}", fmt::join(notices, "; ")));
}

void SessionState::cancel() {
    if (editor_.cancel()) return;
    if (history_.isReplaying()) return tell(halt());
    editor_.select({});
    identifier_.close();
    if (player_.owesGenerations()) player_.setRunning(false);
}

void SessionState::beginAnew() {
    ++boardsOpened_;
    player_.shortenStep();
    beginPattern();
}

void SessionState::beginPattern() {
    document_.beginAnew();
    editor_.select({});
    player_.setRunning(false);
    observer_.noteJump();
    observer_.takeStatistics(false);
    cueScore();
    playScore();
    if (!history_.canReplay()) {
        tell("this board is too large to keep a history of: only drawing can be undone");
    } else if (document_.sizeForAutosave() > DocumentState::kLargestAutosave) {
        tell("this board is too large to autosave; Ctrl+S saves it");
    }
}

EngineFactory SessionState::factoryForCopy() const {
    const std::uint64_t used = std::min(limits().memory, history_.simulation().engine().memoryUsed());
    // HashLife fills its budget with what it could work out again, so a copy always gets a part of it.
    constexpr std::uint64_t kPartsForCopy = 4;
    const std::uint64_t left = std::max(limits().memory - used, limits().memory / kPartsForCopy);
    return factory_.with(factory_.choice(), limits().withMemory(left));
}

History::Run SessionState::lastRun() {
    static_cast<void>(history_.present());
    return history_.lastRun();
}

void SessionState::withCopy(const BigInt& generationsAgo, const std::function<void(Simulation&)>& use) {
    Simulation& original = history_.present();
    const EngineFactory factory = factoryForCopy();
    Simulation copy = generationsAgo == 0
                          ? original.copy(factory, ruleAndGrid())
                          : history_.replayAside(factory, original.generation() - generationsAgo);
    use(copy);
}

}  // namespace vida
