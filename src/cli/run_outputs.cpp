#include "cli/run_outputs.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "core/numbers.h"
#include "formats/framed_cells.h"
#include "formats/live_cells.h"
#include "formats/plaintext.h"
#include "formats/rle.h"
#include "platform/signals.h"
#include "simulation/engine_source.h"
#include "simulation/rescue.h"

namespace vida {
namespace {

void noticeIfOffBoard(const Rect& region, const Topology& topology) {
    const Rect board = topology.extent();
    if (board.contains(region)) return;
    const std::string where = topology.isBounded() ? fmt::format(", which is {},{},{},{}", board.left,
                                                                 board.top, board.width(), board.height())
                                                   : "";
    printNotice(fmt::format("--region reaches off the board{}; the cells there are dead", where));
}

}  // namespace

RunOutputs::RunOutputs(const RunRequest& request, RunJob& job, Storage& storage, const Checkpoint* checkpoint)
    : request_(request),
      simulation_(job.loaded.simulation),
      storage_(storage),
      checkpoint_(checkpoint),
      limits_(simulation_.factory().limits()),
      first_(simulation_.generation()),
      target_(job.target) {
    if (job.resumed) checkpointedAt_ = first_;
    const Topology& topology = simulation_.ruleAndGrid().topology;
    if (!job.resumed || !isAtTarget()) request.checkRoom(simulation_, storage);
    if (request.print && !request.region)
        checkDrawable(drawnRegion(topology, EngineSource(simulation_.engine(), limits_)));
    if (request.snapshots) snapshots_.emplace(request, job);
    if (request.region) noticeIfOffBoard(*request.region, topology);
    if (checkpoint == nullptr) limits_.poll();
    // It comes last, since it empties a file.
    if (request.stats)
        stats_.emplace(*request.stats, job.resumed ? &simulation_.engine() : nullptr, request.step, limits_);
}

bool RunOutputs::attempt(const std::function<void()>& write) {
    try {
        write();
        return true;
    } catch (const Interrupted&) {
        throw;
    } catch (const DeviceLost&) {  // after these two there are no cells to trust
        throw;
    } catch (const DeviceFault&) {
        throw;
    } catch (const BrokenPipe& error) {
        note(error.what());
    } catch (const std::bad_alloc&) {
        onlyPipesBroke_ = false;
        note("out of memory while writing");
    } catch (const std::runtime_error& error) {
        onlyPipesBroke_ = false;
        note(std::string(causeOf(error)));  // what it goes on to advise is too late now
    }
    return false;
}

void RunOutputs::note(std::string cause) {
    if (std::ranges::find(failures_, cause, &Noted::cause) != failures_.end()) return;
    failures_.push_back({std::current_exception(), std::move(cause)});
}

void RunOutputs::noteLimit(const LimitReached& limit) {
    limit_ = limit.what();
}

std::string RunOutputs::causes() const {
    std::vector<std::string_view> all;
    if (limit_) all.emplace_back(*limit_);
    for (const Noted& failure : failures_) all.emplace_back(failure.cause);
    return fmt::format("{}", fmt::join(all, "; "));
}

void RunOutputs::printBoard() {
    if (!request_.print) return;
    attempt([&] {
        const EngineSource all(simulation_.engine(), limits_);
        const LiveCells live(all, simulation_.ruleAndGrid().rule);
        const FramedCells framed(live, request_.region.value_or(Rect{}));
        const CellSource& cells = request_.region ? static_cast<const CellSource&>(framed) : live;
        const Rect region = drawnRegion(simulation_.ruleAndGrid().topology, cells);
        checkDrawable(region);
        Output output = Output::toStandardOutput();
        output.print("Generation {}\n", simulation_.generation());
        writeTextRows(output, region, cells);
        output.write("\n");
        output.flush();
        if (!live.lostStates() || toldOfLostStates_) return;
        printNotice("--print shows only which cells are live; -o - prints their states");
        toldOfLostStates_ = true;
    });
}

void RunOutputs::addStatistics() {
    if (!stats_) return;
    const Statistics statistics = simulation_.statistics();
    if (!attempt([&] { stats_->add(simulation_.generation(), statistics); })) stats_.reset();
}

void RunOutputs::flushStatistics() {
    if (stats_ && !attempt([&] { stats_->flush(); })) stats_.reset();
}

void RunOutputs::saveCheckpointIfDue() {
    if (checkpoint_ == nullptr || since(lastCheckpoint_) < request_.checkpointEvery) return;
    flushStatistics();
    saveCheckpoint();
}

void RunOutputs::saveCheckpoint() {
    if (checkpoint_ == nullptr || isCheckpointed()) return;
    if (attempt([&] { checkpoint_->save(simulation_); })) checkpointedAt_ = simulation_.generation();
    lastCheckpoint_ = Clock::now();
}

std::string RunOutputs::outputName() const {
    return snapshots_ ? snapshots_->nameAt(simulation_.generation()) : *request_.output;
}

void RunOutputs::saveSnapshot() {
    if (snapshots_) saveOutput();
}

void RunOutputs::saveOutput() {
    if (outputTriedAt_ == simulation_.generation()) return;
    outputTriedAt_ = simulation_.generation();
    const std::string name = outputName();
    const bool isSaved = attempt([&] {
        if (!snapshots_) return printNotices(saveAs(name));
        createFolderOf(name);  // the number may be in a folder's name
        snapshots_->printNewNotices(name, saveAs(name));
    });
    if (isSaved) outputSavedAt_ = simulation_.generation();
}

Notices RunOutputs::saveAs(const std::string& name) {
    const EngineSource cells(simulation_.engine(), limits_);
    if (request_.region && request_.savesArray())
        return saveDocument(name, simulation_.description(), FramedCells(cells, *request_.region));
    if (name != "-") return storage_.save(simulation_, name, limits_);
    Output output = Output::toStandardOutput();
    writeRle(output, simulation_.description(), cells);
    output.flush();
    return {};
}

void RunOutputs::printReport(const std::string& report) {
    const auto print = [&] { printResult(report); };
    if (!request_.reportsOnStandardError() && attempt(print)) return;
    // One that was not wanted, or could not be printed, is still shown with cells that have to be rescued.
    const bool isWantedThere = request_.reportsOnStandardError() && !request_.printsCells();
    if (isWantedThere || needsRescue()) writeToStandardError(report);
}

/// A reader that has seen enough, as `head` has, is no reason to save cells that nobody asked for.
bool RunOutputs::needsRescue() const {
    const bool hasStepped = simulation_.generation() != first_;
    const bool wantsFile = checkpoint_ != nullptr || request_.savesToFile();
    return hasFailed() && hasStepped && (wantsFile || !onlyPipesBroke_);
}

std::string RunOutputs::rescue(const Limits& limits) {
    const std::string cells = "generation " + withCommas(simulation_.generation());
    if (isOutputSaved() && request_.output == "-") return cells + " was printed";
    if (isOutputSaved()) return fmt::format("{} is saved in {}", cells, outputName());
    if (isCheckpointed()) return fmt::format("{} is saved in {}", cells, *request_.checkpoint);

    std::optional<std::filesystem::path> wanted = request_.checkpoint;
    if (request_.savesToFile()) wanted = outputName();
    const bool canResume = checkpoint_ != nullptr && !isAtTarget();
    std::filesystem::path place;
    const bool isSaved = attempt([&] {
        const Description description =
            canResume ? checkpoint_->describe(simulation_) : simulation_.description();
        place = rescueCells(storage_, simulation_.engine(), description, wanted, limits);
    });
    if (!isSaved) return cells + " could not be saved anywhere";
    return fmt::format("{} is saved in {}{}", cells, place.string(),
                       canResume ? ", from which --checkpoint can resume" : "");
}

void RunOutputs::finish(const std::string& report) {
    flushStatistics();
    saveCheckpoint();
    limits_.poll();
    // A run that another output has cut short leaves -o alone: it has not the generation that was asked for.
    if (request_.output && (isAtTarget() || limit_)) saveOutput();
    if (snapshots_ && isOutputSaved()) printNotices(snapshots_->noticeOfStale(simulation_.generation()));
    const bool wasOnlyToConvert = hasFailed() && !limit_ && simulation_.generation() == first_;
    if (wasOnlyToConvert) std::rethrow_exception(failures_.front().error);

    printReport(report);
    if (needsRescue()) {
        const std::string whereabouts = rescue(limits_);
        throw Failure("{}; {}", causes(), whereabouts);
    }
    if (limit_) {
        throw Failure("{}; stopped at generation {}{}", causes(), withCommas(simulation_.generation()),
                      isOutputSaved() ? ", which was saved" : "");
    }
    if (hasFailed()) std::rethrow_exception(failures_.front().error);
}

void RunOutputs::finishInterrupted() {
    try {
        flushStatistics();
    } catch (const Interrupted&) {
        stats_.reset();  // its reader is not reading
    }
    if (checkpoint_ == nullptr) return;
    saveCheckpoint();
    if (isCheckpointed()) {
        printNotice(fmt::format("saved generation {}; the same command resumes",
                                withCommas(simulation_.generation())));
        return;
    }
    const std::string whereabouts = rescue({.memory = limits_.memory});
    throw Failure("{}; {}", causes(), whereabouts);
}

}  // namespace vida
