#include "cli/census.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "options/census_report.h"

namespace vida {
namespace {

// From a signal: how long the longest-lived soups may take to measure, and the report to find a reader.
constexpr Seconds kGraceForLifespans{2};
constexpr Seconds kGraceForReport{3};

std::span<const Option> censusOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"--soups", "N", "How many soups to settle: 1000, 1e6"},
        {"--max-generations", "N", "When to give up on a soup (default: after some work)"},
        {"--json", "", "Report as JSON"},
        {"--checkpoint", "FILE", "Save progress there, and resume from it"},
        {"--checkpoint-every", "TIME", "How often, such as 30s or 10m (default: 1m)"},
    });
    return kOptions;
}

/// One run of the command. However the search ends, what it has done is saved and reported.
class CensusRun {
public:
    explicit CensusRun(const Arguments& arguments)
        : request_(arguments), limits_(interruptibleLimits(readMachine(arguments))) {
        checkStandardOutput();
        state_.tally.seeds.first = request_.seeds.first;
        if (request_.checkpoint) resume();
    }

    void perform(const CrewFactory& makeCrew) {
        guardProgress();
        std::unique_ptr<SoupCrew> crew = makeCrew(request_.family, limits_);
        attempt([&] { search(*crew); });
        guardProgress();
        const bool wasInterrupted = interruptRequested();
        attempt([&] { saveCheckpoint(); });
        crew.reset();
        if (soupsDone() > 0 || wasInterrupted) attempt([&] { report(); });

        if (wasInterrupted && soupsSaved_ > 0)
            printNotice(fmt::format("saved {} soups; the same command resumes", withCommas(soupsSaved_)));
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    [[nodiscard]] std::uint64_t soupsDone() const { return state_.tally.seeds.count; }

    /// Has a signal wait for the report. A vast soup takes seconds to make and cannot poll meanwhile, so
    /// until one is done a signal just ends the process.
    void guardProgress() const {
        constexpr double kVastArea = 1e8;
        if (soupsDone() > 0 || request_.family.region.area() < kVastArea) waitOnInterrupts();
    }

    /// Keeps the first failure. A signal gives way to any, since it decides the exit status in any case.
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const Interrupted&) {
            return;
        } catch (const std::exception&) {
            if (!failure_) failure_ = std::current_exception();
        }
    }

    void resume() {
        checkpoint_.emplace(*request_.checkpoint, request_.family);
        const auto firstSeed = request_.hasRandomSeed ? std::nullopt : std::optional(request_.seeds.first);
        std::optional<CensusState> saved = checkpoint_->load(firstSeed, request_.seeds.count, limits_);
        if (!saved) return;
        request_.startAt(saved->tally.seeds.first);
        state_ = std::move(*saved);
        soupsSaved_ = soupsDone();
        printNotice(fmt::format("resuming after {} soups", withCommas(soupsSaved_)));
    }

    void saveCheckpoint() {
        if (!checkpoint_ || soupsSaved_ == soupsDone()) return;
        checkpoint_->save(state_);
        soupsSaved_ = soupsDone();
    }

    void search(SoupCrew& crew) {
        const std::uint64_t before = soupsDone();
        const std::uint64_t wanted = request_.seeds.count;
        if (before == wanted) return;
        const Seconds earlier = state_.searching;
        const Clock::time_point start = Clock::now();
        Clock::time_point lastSave = start;
        ProgressBar progress;
        const auto watch = [&](Progress /*ofWhole*/) {
            guardProgress();
            state_.searching = earlier + since(start);
            progress.show(static_cast<double>(soupsDone() - before) / static_cast<double>(wanted - before),
                          [&] { return withCommas(soupsDone()) + " soups"; });
            if (since(lastSave) < request_.checkpointEvery) return;
            saveCheckpoint();
            lastSave = Clock::now();
        };
        const SearchEnd end =
            searchSoups(request_.family, crew, state_.tally, wanted, limits_.alsoWatchedBy(watch));
        state_.searching = earlier + since(start);
        if (end == SearchEnd::Done) return;
        throw Failure("{}{}", explainEarlyEnd(end, state_.tally),
                      checkpoint_ ? " and another checkpoint" : "");
    }

    [[nodiscard]] std::vector<Lifespan> measureLongest() const {
        ProgressBar progress;
        Limits patient = limits_;
        patient.watcher = [&](Progress done) {
            checkInterrupt(kGraceForLifespans);
            progress.show(done.value_or(0), [] { return "the longest-lived"; });
        };
        try {
            return longestLived(request_.family, state_.tally, patient);
        } catch (const Interrupted&) {
            progress.clear();
            printNotice("the report leaves out the longest-lived soups, which are slow to measure");
            return {};
        }
    }

    void report() {
        CensusReport report{request_, state_};
        attempt([&] { report.longest = measureLongest(); });
        OutputFile::standardOutput().write(request_.json ? report.json() : report.text(), kGraceForReport);
    }

    CensusRequest request_;
    Limits limits_;
    std::optional<CensusCheckpoint> checkpoint_;
    CensusState state_;
    std::uint64_t soupsSaved_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

Syntax censusSyntax() {
    return {
        .name = "vida census",
        .summary = "Settle many soups, which are small patches of random cells, and count what they leave.",
        .groups = {{"Census", censusOptions()}, {"Soups", soupOptions()}, {"Machine", cpuOptions()}},
        .examples =
            "  vida census --soups 1e5\n"
            "  vida census --soups 1e4 --rule B36/S23 --symmetry D8_1 --json\n"
            "  vida census --soups 1e8 --checkpoint life.census\n",
        .common = "--soups --rule --symmetry --json"};
}

void takeCensusWith(const CrewFactory& makeCrew, const Arguments& arguments) {
    CensusRun(arguments).perform(makeCrew);
}

void censusCommand(const Arguments& arguments) {
    takeCensusWith(makeLocalCrew, arguments);
}

}  // namespace vida
