#include "session/document_state.h"

#include "core/text.h"
#include "formats/folder.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "session/pick_up.h"
#include "session/rule_search.h"
#include "simulation/engine_source.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStemWithoutName = "vida";

/// Its letters and digits, in lower case, with hyphens between the words.
std::string slugOf(std::string_view name) {
    constexpr std::size_t kLongest = 60;
    std::string slug;
    for (const char letter : toLower(name.substr(0, kLongest))) {
        if (isDigit(letter) || isLowerCase(letter)) {
            slug += letter;
        } else if (letter != '\'' && !slug.empty() && slug.back() != '-') {
            slug += '-';
        }
    }
    if (slug.ends_with('-')) slug.pop_back();
    return slug;
}

}  // namespace

const DocumentState::Filing& DocumentState::filing() const {
    static const Filing kUnfiled;
    const auto found = filings_.find(history_.revision().document);
    return found != filings_.end() ? found->second : kUnfiled;
}

std::string DocumentState::stem() const {
    std::string stem = slugOf(history_.credits().name);
    if (stem.empty() && file()) stem = slugOf(bareNameOf(*file()));
    return stem.empty() ? std::string(kStemWithoutName) : stem;
}

std::string DocumentState::title() const {
    if (file()) return file()->filename().string();
    const std::string name = stem();
    return name == kStemWithoutName ? "untitled" : name;
}

bool DocumentState::offersFile() const {
    const bool hasTarget = filing().savedAs || output_;
    if (hasTarget || filing().isSpared || !file() || !hasPatternExtension(*file())) return false;
    return history_.simulation().ruleAndGrid().rule.states() == 2 || holdsStates(*file());
}

DocumentView DocumentState::view() {
    refreshCredits();
    return {.number = history_.revision().document,
            .title = title(),
            .stem = stem(),
            .isUnsaved = isUnsaved(),
            .file = file(),
            .offersFile = offersFile(),
            .credits = credits_};
}

void DocumentState::refreshCredits() {
    if (creditsOf_ == history_.lastRevision()) return;
    creditsOf_ = history_.lastRevision();
    if (*credits_ != history_.credits()) credits_ = std::make_shared<Credits>(history_.credits());
}

bool DocumentState::isUnsaved() const {
    const std::uint64_t last = history_.lastRevision().edit;
    const bool wasSavedHere = history_.revision().edit == filing().savedEdit && last == filing().editLeftOut;
    return last != filing().savedEdit && !wasSavedHere;
}

void DocumentState::markSaved() {
    const std::uint64_t last = history_.lastRevision().edit;
    const bool leavesOutEdits = history_.hasEditAhead();
    filingToChange().savedEdit = leavesOutEdits ? history_.revision().edit : last;
    filingToChange().editLeftOut = leavesOutEdits ? std::optional(last) : std::nullopt;
}

void DocumentState::markUnsaved() {
    filingToChange().savedEdit.reset();
    seen_.reset();
}

void DocumentState::beginAnew() {
    const std::optional<Source>& source = history_.origin().source;
    Filing filing{.file = source ? source->file() : std::nullopt, .savedEdit = history_.revision().edit};
    if (filing.file) filing.holder = followLinks(*filing.file);
    filingToChange() = filing;
    autosave_.discard();
}

void DocumentState::abandon() {
    markSaved();
    autosave_.discard();
}

DocumentState::Saved DocumentState::save(const std::optional<fs::path>& path, const Limits& limits) {
    Simulation& simulation = history_.present();
    const fs::path usual = filing().savedAs.value_or(output_.value_or(unusedName(stem(), ".rle")));
    const fs::path target = path.value_or(usual);
    const bool hasEveryState =
        simulation.ruleAndGrid().rule.states() == 2 || holdsStates(target) || highestStateOf(simulation) <= 1;
    const Notices notices = saveDocument(target, carryingItsRule(simulation.description(), target, limits),
                                         EngineSource(simulation.engine(), limits));
    const fs::path holder = followLinks(target);
    noteReplaced(holder, hasEveryState);
    const std::string report = notices.empty() ? "saved " + target.string() : notices[0];
    if (!hasEveryState) return {report, false};

    filingToChange().holder = holder;
    markSaved();
    if (path) {
        filingToChange().savedAs = path;
        filingToChange().file = absolutePath(*path);
    }
    if (history_.hasEditAhead()) {
        seen_.reset();  // those edits need a copy, even if this file has held them until now
    } else {
        autosave_.discard();
    }
    return {report};
}

void DocumentState::noteReplaced(const fs::path& holder, bool isKept) {
    for (auto& [document, other] : filings_) {
        if ((isKept && document == history_.revision().document) || other.holder != holder) continue;
        other.savedAs.reset();
        other.holder.reset();
        other.savedEdit.reset();
    }
}

std::filesystem::path DocumentState::saveRescued(const Limits& limits) {
    Simulation& simulation = history_.present();
    const std::filesystem::path start = stateFolder().value_or("") / (stem() + "-rescued");
    const EngineSource cells(simulation.engine(), limits);
    std::filesystem::path file =
        unusedName(start.string(), compactExtension(simulation.ruleAndGrid(), cells));
    saveCompactly(file, simulation.description(), cells);
    return file;
}

std::uint64_t DocumentState::sizeForAutosave() const {
    const Simulation& simulation = history_.simulation();
    const Topology& topology = simulation.ruleAndGrid().topology;
    const double wholeBoard =
        topology.isBounded() ? topology.extent().area() * bytesPerCell(simulation.ruleAndGrid().rule) : 0;
    return std::max(simulation.engine().memoryUsed(), static_cast<std::uint64_t>(wholeBoard));
}

Deadline DocumentState::nextAutosave() const {
    if (history_.hasEditAhead()) return kNoDeadline;
    return seen_ != history_.lastRevision() ? Deadline() : autosaveDue_;
}

void DocumentState::autosaveLastEdits() {
    if (nextAutosave() == kNoDeadline) return;
    if (!isUnsaved()) return autosave_.discard();
    if (sizeForAutosave() <= kLargestAutosave) autosave_.save(history_.present());
}

void DocumentState::autosaveIfDue(bool atRest) {
    constexpr Seconds kDelay{0.5};
    if (history_.hasEditAhead()) return;
    if (seen_ != history_.lastRevision()) autosaveDue_ = std::min(autosaveDue_, deadlineIn(kDelay));
    seen_ = history_.lastRevision();
    if (Clock::now() < autosaveDue_) return;

    autosaveDue_ = kNoDeadline;
    if (!isUnsaved()) return autosave_.discard();  // the edits that it holds have been undone
    const std::uint64_t bytes = sizeForAutosave();
    if (bytes > kLargestAutosave) return;
    const bool wouldStutter = bytes > kLargestQuickCopy && !atRest;
    if (autosave_.isBusy() || history_.isReplaying() || wouldStutter) {
        autosaveDue_ = deadlineIn(kDelay);
        return;
    }
    autosave_.save(history_.present());
}

}  // namespace vida
