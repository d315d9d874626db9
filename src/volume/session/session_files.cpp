// Opening, saving and quitting, and what guards unsaved drawing.
#include "core/errors.h"
#include "formats/library.h"
#include "formats/output.h"
#include "formats/third_dimension.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "session/source.h"
#include "simulation/setup.h"
#include "volume/formats/files.h"
#include "volume/formats/rle3.h"
#include "volume/gpu/board_texture.h"
#include "volume/render/volume_renderer.h"
#include "volume/session/session.h"

namespace vida {
namespace {

/// The copy of a larger box would hold up the window, so it is made only as that closes.
constexpr std::uint64_t kBytesForQuickAutosave = 4 << 20;

}  // namespace

const VolumeSession::Filing& VolumeSession::filing() const {
    static const Filing kUnfiled;
    const auto found = filings_.find(history_.start());
    return found != filings_.end() ? found->second : kUnfiled;
}

bool VolumeSession::isUnsaved() const {
    return filing().isRecovered || (history_.lastEdit() && history_.lastEdit() != filing().savedEdit);
}

std::optional<VolumeSession::MomentId> VolumeSession::unsavedMoment() const {
    if (!isUnsaved()) return std::nullopt;
    return history_.lastEdit().value_or(history_.start());
}

DocumentView VolumeSession::document() const {
    const Filing& known = filing();
    DocumentView view{.number = history_.start(),
                      .title = known.name.empty() ? "untitled" : known.name,
                      .stem = known.name.empty() ? "vida" : known.name,
                      .isUnsaved = isUnsaved(),
                      .file = known.file,
                      .offersFile = known.file && !known.wasSavedInFile && !output_,
                      .credits = known.credits};
    if (!known.file) return view;
    view.title = known.file->filename().string();
    view.stem = bareNameOf(*known.file);
    return view;
}

std::optional<BigInt> VolumeSession::earlierDrawing() const {
    const std::optional<MomentId> edit = history_.lastEdit();
    if (!edit || history_.generationOf(*edit) >= engine().generation()) return std::nullopt;
    return history_.generationOf(*edit);
}

void VolumeSession::unlessUnsaved(std::function<void()> work) {
    if (!isUnsaved()) return work();
    player_.setRunning(false);
    history_.goToLastEdit();  // the user must see the edits that are in question, and a save must have them
    awaitingAnswer_ = std::move(work);
    notify_(Notice::Kind::AskToSave, "");
}

void VolumeSession::proceed() {
    const std::function<void()> work = std::exchange(awaitingAnswer_, nullptr);
    if (work) work();
}

void VolumeSession::adopt(LoadedVolume loaded, const VolumeSetup& setup) {
    Filing filing{.credits = std::make_shared<Credits>(std::move(loaded.credits))};
    if (setup.pattern) {
        filing.file = Source(setup.pattern).file();
        for (const auto files : {builtInVolumes(), builtInPatterns()}) {
            if (std::ranges::count(files, *setup.pattern, &EmbeddedFile::name) > 0)
                filing.name = *setup.pattern;
        }
    }
    player_.setRunning(false);
    history_.open(std::move(loaded.engine), setup);
    filings_[history_.start()] = std::move(filing);
    for (std::string& notice : loaded.notices) tell(std::move(notice));
}

void VolumeSession::open(const std::string& pattern) {
    // It is read before the question is asked, so that a bad file costs the user nothing.
    const auto input = std::make_shared<Input>(decoded(openPattern(pattern)));
    input->watch(limits());
    if (!holdsVolume(*input)) {
        if (!Source(pattern).words())
            throw InputError("{} is flat, and cannot be read again by the flat window", input->name());
        const Setup flat{.pattern = pattern, .ruleFolders = ruleFolders_};
        std::ignore = load(history_.factory().flat(), flat, Workload::inspection());
        return quit(pattern);
    }
    VolumeSetup setup{.pattern = pattern, .opened = input};
    if (isNpyVolume(*input)) setup.rule = engine().rule();  // it has none of its own
    const auto loaded =
        std::make_shared<LoadedVolume>(load(history_.factory(), setup, Workload::interactive()));
    VolumeRenderer::checkRoom(*loaded->engine, history_.device(), limits());
    unlessUnsaved([this, loaded, setup] { adopt(std::move(*loaded), setup); });
}

void VolumeSession::startAfresh(const Space& space, const std::optional<VolumeSoup>& soup) {
    std::ignore =
        BoardTexture::sizeFor({space.size, engine().rule().states}, history_.device());  // or it throws
    unlessUnsaved([this, space, soup] {
        player_.setRunning(false);
        history_.startAfresh(engine().rule(), space, soup);
    });
}

void VolumeSession::quit(const std::string& nextPattern) {
    unlessUnsaved([this, nextPattern] {
        autosave_.discard();
        autosaved_ = unsavedMoment();
        notify_(Notice::Kind::Quit, nextPattern);
    });
}

void VolumeSession::save(const std::optional<std::filesystem::path>& path) {
    const std::optional<std::filesystem::path> usual = filing().wasSavedInFile ? filing().file : output_;
    const std::filesystem::path target = path.value_or(usual.value_or(unusedName(document().stem, ".rle3")));
    const Notices notices = saveVolume(target, engine(), *filing().credits, limits());

    // What another pattern had saved there is gone.
    const std::filesystem::path file = absolutePath(target);
    for (auto& [start, other] : filings_) {
        if (other.file != file) continue;
        other.wasSavedInFile = false;
        other.savedEdit.reset();
    }
    Filing& saved = filings_[history_.start()];
    saved.file = file;
    saved.wasSavedInFile = true;
    saved.savedEdit = history_.lastEditShown();
    saved.isRecovered = false;
    const std::string report = "saved " + (notices.empty() ? target.string() : notices[0]);
    tell(history_.hasEditAhead() ? report + "; that is without the edits of later generations" : report);
}

void VolumeSession::recover(bool wanted) {
    const std::optional<std::filesystem::path> file = autosave_.orphan();
    if (!file || !wanted) return autosave_.settleOrphan(false);
    const VolumeSetup setup{.pattern = file->string()};
    adopt(load(history_.factory(), setup, Workload::interactive()), setup);
    Filing& recovered = filings_[history_.start()];
    recovered.file.reset();
    recovered.isRecovered = true;
    autosave_.settleOrphan(true);
    autosaved_ = unsavedMoment();
}

Deadline VolumeSession::nextAutosave() const {
    constexpr Seconds kRestAfterStroke{0.5};
    if (unsavedMoment() == autosaveTried_ || history_.hasEditAhead()) return kNoDeadline;
    if (isUnsaved() && engine().layout().bytes() > kBytesForQuickAutosave) return kNoDeadline;
    return after(lastStroke_, kRestAfterStroke);
}

void VolumeSession::autosave() {
    if (history_.hasEditAhead()) return;  // the last copy has more of them
    autosaveTried_ = unsavedMoment();
    if (autosaveTried_ == autosaved_) return;
    const std::optional<std::filesystem::path> path = autosave_.file();
    if (autosaveTried_ && path) {
        AtomicFile file(*path);
        writeRle3(file.output(), engine(), *filing().credits, {});
        file.commit(true);
    } else {
        autosave_.discard();
    }
    autosaved_ = autosaveTried_;
}

std::string VolumeSession::rescue() {
    constexpr Seconds kLongestReplay{10};
    const BigInt wanted = engine().generation();
    giveUpAt_ = deadlineIn(kLongestReplay);
    try {
        history_.restartOnCpu();
    } catch (const Interrupted&) {
        // The cells are those of an earlier generation.
    }
    giveUpAt_ = kNoDeadline;

    const std::filesystem::path start = stateFolder().value_or("") / (document().stem + "-rescued");
    const std::filesystem::path file = unusedName(start.string(), ".rle3");
    std::ignore = saveVolume(file, engine(), *filing().credits, limits());
    const std::string shortfall = engine().generation() < wanted ? " of " + withCommas(wanted) : "";
    return fmt::format("generation {}{} was saved as {}", withCommas(engine().generation()), shortfall,
                       file.string());
}

}  // namespace vida
