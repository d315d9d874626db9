#include "cli/run_outputs.h"

#include <fmt/format.h>

#include "cli/console.h"

namespace vida {

RunOutputs::RunOutputs(const RunRequest& request, RunSubject& subject)
    : request_(request),
      subject_(subject),
      limits_(subject.limits()),
      first_(subject.generation()),
      target_(subject.job.target) {
    if (subject.job.resumed) checkpointedAt_ = first_;
    subject.checkOutputs(!subject.job.resumed || !isAtTarget());
    if (request.snapshots) snapshots_.emplace(request, subject);
    printNotices(subject.noticesOnOutputs());
    if (!request.checkpoint) limits_.poll();
    // It comes last, since it empties a file.
    if (request.stats) stats_.emplace(*request.stats, subject, request.step);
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
    if (request_.print) attempt([&] { subject_.print(); });
}

void RunOutputs::addStatistics() {
    if (!stats_) return;
    const std::string row = subject_.statsRow();
    if (!attempt([&] { stats_->add(row); })) stats_.reset();
}

void RunOutputs::flushStatistics() {
    if (stats_ && !attempt([&] { stats_->flush(); })) stats_.reset();
}

void RunOutputs::saveCheckpointIfDue() {
    if (!request_.checkpoint || since(lastCheckpoint_) < request_.checkpointEvery) return;
    flushStatistics();
    saveCheckpoint();
}

void RunOutputs::saveCheckpoint() {
    if (!request_.checkpoint || isCheckpointed()) return;
    if (attempt([&] { subject_.saveCheckpoint(); })) checkpointedAt_ = subject_.generation();
    lastCheckpoint_ = Clock::now();
}

std::string RunOutputs::outputName() const {
    return snapshots_ ? snapshots_->nameAt(subject_.generation()) : *request_.output;
}

void RunOutputs::saveSnapshot() {
    if (snapshots_) saveOutput();
}

void RunOutputs::saveOutput() {
    if (outputTriedAt_ == subject_.generation()) return;
    outputTriedAt_ = subject_.generation();
    const std::string name = outputName();
    const bool isSaved = attempt([&] {
        if (!snapshots_) return printNotices(subject_.save(name));
        createFolderOf(name);  // the number may be in a folder's name
        snapshots_->printNewNotices(name, subject_.save(name));
    });
    if (isSaved) outputSavedAt_ = subject_.generation();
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
    const bool hasStepped = subject_.generation() != first_;
    const bool wantsFile = request_.checkpoint || request_.savesToFile();
    return hasFailed() && hasStepped && (wantsFile || !onlyPipesBroke_);
}

std::string RunOutputs::rescue(const Limits& limits) {
    const std::string cells = "generation " + withCommas(subject_.generation());
    if (isOutputSaved() && request_.output == "-") return cells + " was printed";
    if (isOutputSaved()) return fmt::format("{} is saved in {}", cells, outputName());
    if (isCheckpointed()) return fmt::format("{} is saved in {}", cells, *request_.checkpoint);

    std::optional<std::filesystem::path> wanted = request_.checkpoint;
    if (request_.savesToFile()) wanted = outputName();
    const bool canResume = request_.checkpoint && !isAtTarget();
    std::filesystem::path place;
    const bool isSaved = attempt([&] { place = subject_.rescue(wanted, canResume, limits); });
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
    if (snapshots_ && isOutputSaved()) printNotices(snapshots_->noticeOfStale(subject_.generation()));
    const bool wasOnlyToConvert = hasFailed() && !limit_ && subject_.generation() == first_;
    if (wasOnlyToConvert) std::rethrow_exception(failures_.front().error);

    printReport(report);
    if (needsRescue()) {
        const std::string whereabouts = rescue(limits_);
        throw Failure("{}; {}", causes(), whereabouts);
    }
    if (limit_) {
        throw Failure("{}; stopped at generation {}{}", causes(), withCommas(subject_.generation()),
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
    if (!request_.checkpoint) return;
    saveCheckpoint();
    if (isCheckpointed()) {
        printNotice(
            fmt::format("saved generation {}; the same command resumes", withCommas(subject_.generation())));
        return;
    }
    const std::string whereabouts = rescue({.memory = limits_.memory});
    throw Failure("{}; {}", causes(), whereabouts);
}

}  // namespace vida
