#include "window/volume/volume_workspace.h"

#include "core/errors.h"
#include "export/png.h"
#include "formats/output.h"
#include "platform/paths.h"
#include "volume/formats/files.h"
#include "window/file_memory.h"
#include "window/volume/volume_actions.h"
#include "window/volume/volume_dialogs.h"

namespace vida {
namespace {

VolumeSession::Loader loaderOf(const VolumeWindowOptions& options) {
    if (options.loader) return options.loader;
    return
        [&](const VolumeFactory& factory) { return load(factory, options.setup, Workload::interactive()); };
}

}  // namespace

VolumeWorkspace::VolumeWorkspace(GlfwWindow& glfw, gl::Context& context, const VolumeWindowOptions& options,
                                 const Settings& remembered, const Limits& limits)
    : Shell(glfw, volumeKeymap(), remembered, options.report),
      solid(context, options.look),
      context_(context),
      limits_(limits),
      isStack_(options.isStack),
      session_(sessionOptions(options), options.setup, loaderOf(options)) {
    if (settings.theme && !options.namesTheme) solid.setTheme(Theme::named(*settings.theme));
    takeCells();
    if (options.step) session_.player().setSpeed({*options.step});
    session_.player().setRunning(options.play);
}

VolumeSession::Options VolumeWorkspace::sessionOptions(const VolumeWindowOptions& options) {
    Limits limits = limits_.alsoWatchedBy([this](Progress done) { watch(done); });
    limits.listener = [this](const std::string& text) { messages.show(text); };
    return {{options.machine, [this]() -> gl::Context& { return context_; }, limits},
            options.output,
            options.ruleFolders,
            [this](Notice::Kind kind, const std::string& text) { take(kind, text); }};
}

std::string VolumeWorkspace::title() {
    std::string_view state = player().isRunning() ? "running" : "paused";
    if (activity_ || !commands_.empty()) state = "working";
    if (dialog != nullptr) state = "asking";
    return fmt::format("{}{} - {} - generation {} - {} cell{} - {} - vida", document().title,
                       document().isUnsaved ? "*" : "", sizeText(status_.space.size),
                       withCommas(status_.generation), withCommas(status_.population),
                       status_.population == 1 ? "" : "s", state);
}

SaveFormats VolumeWorkspace::saveFormats() const {
    return {".rle3", "A name that ends in .rle3 or .npy", checkVolumeExtension};
}

bool VolumeWorkspace::allows(const Binding& binding) const {
    return !isStack() || binding.menu != "Run";
}

void VolumeWorkspace::openFile(const std::filesystem::path& path) {
    const std::string pattern = absolutePath(path).string();
    postAndAwait([pattern](VolumeSession& session) { session.open(pattern); }, "Opening");
}

void VolumeWorkspace::openBuiltIn(const EmbeddedFile& file) {
    postAndAwait([&file](VolumeSession& session) { session.open(std::string(file.name)); }, "Opening");
}

void VolumeWorkspace::save(const std::optional<std::filesystem::path>& path) {
    if (!path && document().offersFile) {
        dialog = saveAsDialog;
        return;
    }
    post([path](VolumeSession& session) { session.save(path); }, "Saving");
}

void VolumeWorkspace::quit() {
    // A save is left to finish.
    if (runningLabel_ != "Saving") interrupt();
    postAndAwait([](VolumeSession& session) { session.quit(); });
}

/// It has a renderer of its own, since the window's draws during its polls.
void VolumeWorkspace::saveSnapshot() {
    const auto command = [this, view = solid.view(), size = window.size()](VolumeSession& session) {
        VolumeRenderer renderer(context_);
        renderer.update(session.engine(), session.limits());
        const std::filesystem::path path = unusedName(session.document().stem, ".png");
        savePng(path, renderer.drawPicture(view, size, VolumeQuality::kBestSamples, session.limits()), false);
        session.tell("saved " + path.string());
    };
    post(command, "Drawing");
}

void VolumeWorkspace::post(Command command, std::string label) {
    commands_.push_back({std::move(command), std::move(label)});
    ++commandsPosted_;
}

void VolumeWorkspace::postAndAwait(Command command, std::string label) {
    post(std::move(command), std::move(label));
    awaitedCommand_ = commandsPosted_;
}

bool VolumeWorkspace::interrupt() {
    mustInterrupt_ = activity_.has_value();
    return mustInterrupt_;
}

Deadline VolumeWorkspace::nextWork() {
    return commands_.empty() ? std::min(player().nextWork(), session_.nextAutosave()) : Deadline();
}

void VolumeWorkspace::work(Seconds time) {
    while (!commands_.empty() && !closing_) runNextCommand();
    if (closing_) return;
    if (Clock::now() >= session_.nextAutosave()) tryOrReport([&] { session_.autosave(); });

    const auto began = Clock::now();
    const std::optional<std::uint64_t> versionBefore = shownVersion_;
    tryOrReport([&] { session_.player().work(deadlineIn(time)); });
    tryOrReport([&] { takeCells(); });
    timeSinceCells_ = player().isRunning() ? timeSinceCells_ + since(began) : Seconds(0);
    if (shownVersion_ != versionBefore) timeForCells_ = std::exchange(timeSinceCells_, {});
}

void VolumeWorkspace::runNextCommand() {
    const Posted next = std::move(commands_.front());
    commands_.pop_front();
    runningLabel_ = next.label;
    commandStart_ = Clock::now();
    tryOrReport([&] { next.command(session_); });
    runningLabel_.reset();
    activity_.reset();
    mustInterrupt_ = false;
    ++commandsDone_;
}

void VolumeWorkspace::tryOrReport(const std::function<void()>& work) {
    const auto fail = [&](const std::string& reason) {
        session_.player().setRunning(false);
        showError(runningLabel_ ? commandsDone_ + 1 : 0, reason);
    };
    try {
        work();
    } catch (const DeviceLost&) {
        throw;
    } catch (const Interrupted&) {
        limits_.poll();  // it may be a signal's, and not Esc's
        messages.show("stopped at generation " + withCommas(session_.engine().generation()));
    } catch (const std::bad_alloc&) {
        fail("out of memory");
    } catch (const std::runtime_error& error) {
        fail(error.what());
    }
}

void VolumeWorkspace::watch(Progress done) {
    constexpr Seconds kShortCommand{0.2};
    if (!runningLabel_ || !drawIfDue_ || since(commandStart_) < kShortCommand) return;
    activity_ = {*runningLabel_, done};
    status_.generation = session_.engine().generation();
    drawIfDue_();
    if (std::exchange(mustInterrupt_, false)) throw Interrupted();
}

void VolumeWorkspace::take(Notice::Kind kind, const std::string& text) {
    if (kind == Notice::Kind::AskToSave) {
        dialog = unsavedVolumeDialog;
    } else if (kind == Notice::Kind::AskToRecover) {
        dialog = recoverVolumeDialog;
    } else if (kind == Notice::Kind::Quit) {
        closing_ = true;
        if (!text.empty()) handover_ = text;
    } else {
        messages.show(text);
    }
}

void VolumeWorkspace::takeCells() {
    const DocumentView earlier = std::exchange(status_.document, session_.document());
    if (document().file && document().file != earlier.file) noteRecentFile(settings, *document().file);
    status_.earlierDrawing = session_.earlierDrawing();
    if (shownVersion_ == session_.history().version()) return;

    const bool isNewBox = !shownVersion_ || document().number != earlier.number;
    shownVersion_ = session_.history().version();
    VolumeEngine& engine = session_.engine();
    status_.rule = engine.rule();
    status_.space = engine.space();
    status_.generation = engine.generation();
    status_.population = engine.statistics().population;
    status_.engineName = engine.name();
    status_.device = engine.device();
    solid.update(engine, limits_);
    if (!isNewBox) return;
    solid.setRampUpright(isStack());
    solid.beginWithNewBox();
}

std::string VolumeWorkspace::rescue() {
    drawIfDue_ = nullptr;
    try {
        return session_.rescue();
    } catch (const std::exception& error) {
        return fmt::format("the box could not be saved: {}", error.what());
    }
}

}  // namespace vida
