#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "cli/run_outputs.h"
#include "core/errors.h"
#include "options/volume_options.h"
#include "simulation/storage.h"
#include "volume/formats/files.h"

namespace vida {
namespace {

constexpr auto kRunOptions = std::to_array<Option>({
    {"-n", "N", "Generations to run: 1000, 1e9, 2^40 (default: 0, which only converts)"},
    {"--until", "settled", "Stop where 'vida identify' says that it settles, or at -n if that is sooner"},
    {"--max-generations", "N", "How far --until looks ahead (default: some seconds' work)"},
    {"-o", "FILE",
     "Save as .rle, .mc, .mcl, .cells, .lif, .pbm, .npy or .rle3, perhaps .gz; - prints RLE; %05d numbers a file every --step"},
    {"--print", "", "Print every generation as text"},
    {"--region", "X,Y,W,H", "The cells that --print and .npy hold (default: the board, or the bounds)"},
    {"--json", "", "Report as JSON"},
    {"--stats", "FILE.csv", "Record the population and bounds as it goes; - prints them"},
    {"--step", "K", "Generations between rows of --stats, and numbered files (default: 1)"},
    {"--checkpoint", "FILE", "Save progress there, and resume from it"},
    {"--checkpoint-every", "TIME", "How often, such as 30s or 10m (default: 5m)"},
});

/// Steps to the target, or until an output fails, and feeds the outputs on the way. Adds to `stepping`.
void stepThrough(RunSubject& subject, const RunRequest& request, RunOutputs& outputs, Seconds& stepping) {
    const RunSubject::Job& job = subject.job;
    const BigInt first = subject.generation();
    const BigInt origin = subject.origin(request);
    ProgressBar progress;
    for (bool moved = true;;) {
        const BigInt now = subject.generation();
        const BigInt sinceRow = (now - origin) % request.step;
        const bool isAtStep = moved && (sinceRow == 0 || now == job.target);
        if (moved) outputs.printBoard();
        if (isAtStep) outputs.addStatistics();
        if (isAtStep) outputs.saveSnapshot();
        if (now >= job.target) break;
        subject.limits().poll();
        if (moved) outputs.saveCheckpointIfDue();
        if (outputs.hasFailed()) break;

        BigInt limit = request.print ? 1 : job.target - now;
        if (request.usesStep()) limit = std::min<BigInt>(limit, request.step - sinceRow);
        const auto start = Clock::now();
        moved = subject.advance(limit, deadlineIn(kBatchSlice)) > 0;
        stepping += since(start);
        if (request.print || request.stats == "-") continue;
        progress.show(shareOf(now - first, job.target - first),
                      [&] { return "generation " + withCommas(now); });
    }
}

std::string reportOf(RunSubject& subject, const std::optional<RunEnding>& ending, Seconds stepping,
                     bool asJson) {
    const RunSubject::Figures figures = subject.figures();
    const std::optional<std::uint64_t> seed = subject.job.seed;
    if (asJson) {
        Json::Fields fields{
            {"generation", subject.generation()}, {"population", figures.population},
            {"bounds", figures.bounds},           {"rule", figures.rule},
            {"engine", figures.engine},           {"device", figures.device},
            {"seconds", stepping.count()},
        };
        fields.insert(fields.end(), figures.boxFields.begin(), figures.boxFields.end());
        if (ending) {
            fields.emplace_back("outcome", nameOf(ending->outcome));
            fields.emplace_back("settled", ending->isSettled && subject.generation() == ending->generation);
        }
        if (seed) fields.emplace_back("seed", *seed);
        return Json::object(fields).line();
    }
    std::string report;
    const auto addLine = [&](std::string_view label, const std::optional<std::string>& value) {
        if (value) report += fmt::format("{:<12}{}\n", label, *value);
    };
    addLine("generation", withCommas(subject.generation()));
    addLine("population", withCommas(figures.population));
    addLine("bounds", figures.boundsText);
    addLine("rule", figures.rule);
    addLine("box", figures.boxText);
    if (seed) addLine("seed", std::to_string(*seed));
    addLine("engine", fmt::format("{} ({}), {:.3f} s", figures.engine, figures.device, stepping.count()));
    return report;
}

void runAsAsked(RunSubject& subject, const RunRequest& request) {
    RunSubject::Job& job = subject.job;
    std::optional<RunEnding> ending;
    if (request.untilSettled) {
        ending = subject.findEnding();
        job.target = ending->generation;
        printNotices(ending->notices);
    }
    if (request.checkpoint) waitOnInterrupts();
    RunOutputs outputs(request, subject);
    if (job.resumed) printNotice(fmt::format("resuming at generation {}", withCommas(subject.generation())));
    if (request.printsCells() && job.seed && request.hasAnySeed)
        printNotice(fmt::format("the seed is {}", *job.seed));

    try {
        Seconds stepping{};
        try {
            stepThrough(subject, request, outputs, stepping);
        } catch (const LimitReached& limit) {
            outputs.noteLimit(limit);
        }
        outputs.finish(reportOf(subject, ending, stepping, request.json));
    } catch (const Interrupted&) {
        outputs.finishInterrupted();
        throw;
    }
}

void runFlat(const EngineFactory& engines, Storage& storage, const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const RunRequest request(arguments, [&](const std::filesystem::path& path) { storage.checkName(path); });
    request.checkRegionFits(engines.limits());
    requireCells(setup);
    runAsAsked(*openFlatRun(engines, storage, setup, request), request);
}

}  // namespace

Syntax runSyntax() {
    return {.name = "vida run",
            .summary = "Step a pattern without a window; report, print or save it.",
            .takesPattern = true,
            .groups = {{"Run", kRunOptions}, {"Board", boardOptions()}, {"Machine", machineOptions()}},
            .examples =
                "  vida run acorn -n 5206 -o acorn.rle\n"
                "  vida run --board 8192 --random 0.35 -n 1000 -o soup.pbm\n"
                "  vida run glider -n 4 --print\n"
                "  vida run acorn --until settled -o ash.rle\n"
                "  vida run gosper-gun -n 1e18 --json\n"
                "  vida run glider -n 40 --step 4 --region 0,0,16,16 -o snap/%05d.npy\n"
                "  vida run --board 128x128x128 --rule clouds --random 0.5 -n 200 -o clouds.rle3\n",
            .common = "-n -o --board --random --rule --print --json"};
}

void runOn(const EngineFactory& engines, Storage& storage, const Arguments& arguments) {
    if (arguments.has("--until"))
        throw InputError("--until needs the whole pattern in one process; use 'vida run', or give -n");
    if (asksForVolume(arguments))
        throw InputError("three dimensions run only in one process; use 'vida run'");
    runFlat(engines, storage, arguments);
}

void runCommand(const Arguments& arguments) {
    Machine machine(readMachine(arguments));
    Storage storage;
    runFlat(machine.engines, storage, arguments);
}

void runVolumeCommand(const Arguments& arguments) {
    refuseInVolume(arguments, {"--print", "--region"});
    const VolumeSetup setup = readVolumeSetup(arguments);
    const RunRequest request(arguments, checkVolumeExtension);
    requireCells(setup);
    Machine machine(readMachine(arguments));
    runAsAsked(*openVolumeRun(machine.volumes, setup, request), request);
}

}  // namespace vida
