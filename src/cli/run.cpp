#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "cli/run_outputs.h"
#include "cli/run_until.h"
#include "core/errors.h"
#include "options/json.h"

namespace vida {
namespace {

constexpr auto kRunOptions = std::to_array<Option>({
    {"-n", "N", "Further generations: 1000, 1e9, 2^40 (default: 0, which only converts)"},
    {"--until", "settled", "Stop where 'vida identify' says that it settles, or at -n if that is sooner"},
    {"--max-generations", "N", "How far --until looks ahead (default: some seconds' work)"},
    {"-o", "FILE",
     "Save as .rle, .mc, .mcl, .cells, .lif, .pbm or .npy, perhaps .gz; - prints RLE; %05d numbers a file every --step"},
    {"--print", "", "Print every generation as text"},
    {"--region", "X,Y,W,H", "The cells that --print and .npy hold (default: the board, or the bounds)"},
    {"--json", "", "Report as JSON"},
    {"--stats", "FILE.csv", "Record the population and bounds as it goes; - prints them"},
    {"--step", "K", "Generations between rows of --stats, and numbered files (default: 1)"},
    {"--checkpoint", "FILE", "Save progress there, and resume from it"},
    {"--checkpoint-every", "TIME", "Such as 30s or 10m (default: 5m)"},
});

/// Steps to the target, or until an output fails, and feeds the outputs on the way. Adds to `stepping`.
void stepThrough(RunJob& job, const RunRequest& request, RunOutputs& outputs, Seconds& stepping) {
    Simulation& simulation = job.loaded.simulation;
    const BigInt first = simulation.generation();
    const BigInt origin = request.originOf(job);
    ProgressBar progress;
    for (bool moved = true;;) {
        const BigInt now = simulation.generation();
        const BigInt sinceRow = (now - origin) % request.step;
        const bool isAtStep = moved && (sinceRow == 0 || now == job.target);
        if (moved) outputs.printBoard();
        if (isAtStep) outputs.addStatistics();
        if (isAtStep) outputs.saveSnapshot();
        if (now >= job.target) break;
        simulation.factory().limits().poll();
        if (moved) outputs.saveCheckpointIfDue();
        if (outputs.hasFailed()) break;

        BigInt limit = request.print ? BigInt(1) : BigInt(job.target - now);
        if (request.usesStep()) limit = std::min<BigInt>(limit, request.step - sinceRow);
        const auto start = Clock::now();
        moved = simulation.advance(limit, deadlineIn(kBatchSlice)) > 0;
        stepping += since(start);
        if (request.print || request.stats == "-") continue;
        progress.show(shareOf(now - first, job.target - first),
                      [&] { return "generation " + withCommas(now); });
    }
}

std::string reportOf(RunJob& job, const std::optional<RunEnding>& ending, Seconds stepping, bool asJson) {
    Engine& engine = job.loaded.simulation.engine();
    const auto [population, box, boxWithMarks] = engine.statistics();
    if (asJson) {
        Json::Fields fields{
            {"generation", engine.generation()},   {"population", population}, {"bounds", box},
            {"rule", engine.ruleAndGrid().name()}, {"engine", engine.name()},  {"device", engine.device()},
            {"seconds", stepping.count()},
        };
        if (ending) {
            fields.emplace_back("outcome", nameOf(ending->outcome));
            fields.emplace_back("settled", ending->isSettled && engine.generation() == ending->generation);
        }
        if (job.seed) fields.emplace_back("seed", *job.seed);
        return Json::object(fields).line();
    }
    return fmt::format(
        "generation  {}\npopulation  {}\n{}rule        {}\n{}engine      {} ({}), {:.3f} s\n",
        withCommas(engine.generation()), withCommas(population),
        box ? fmt::format("bounds      {}x{} at ({}, {})\n", box->width, box->height, box->x, box->y) : "",
        engine.ruleAndGrid().name(), job.seed ? fmt::format("seed        {}\n", *job.seed) : "",
        engine.name(), engine.device(), stepping.count());
}

void runAsAsked(const EngineFactory& engines, Storage& storage, const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const RunRequest request(arguments, storage);
    request.checkRegionFits(engines.limits());
    requireCells(setup);
    std::optional<Checkpoint> checkpoint;
    if (request.checkpoint)
        checkpoint.emplace(*request.checkpoint, storage, setup, request.generations,
                           arguments.text("--seed") == "random", engines.limits());

    RunJob job =
        checkpoint ? checkpoint->open(engines) : RunJob::start(engines, storage, setup, request.generations);
    Simulation& simulation = job.loaded.simulation;
    printNotices(job.loaded.notices);
    std::optional<RunEnding> ending;
    if (request.untilSettled) {
        ending = findEnding(simulation, request);
        job.target = ending->generation;
        printNotices(ending->notices);
    }
    if (checkpoint) waitOnInterrupts();
    RunOutputs outputs(request, job, storage, checkpoint ? &*checkpoint : nullptr);
    if (job.resumed)
        printNotice(fmt::format("resuming at generation {}", withCommas(simulation.generation())));
    if (request.printsCells() && job.seed && arguments.text("--seed") == "random")
        printNotice(fmt::format("the seed is {}", *job.seed));

    try {
        Seconds stepping{};
        try {
            stepThrough(job, request, outputs, stepping);
        } catch (const LimitReached& limit) {
            outputs.noteLimit(limit);
        }
        outputs.finish(reportOf(job, ending, stepping, request.json));
    } catch (const Interrupted&) {
        outputs.finishInterrupted();
        throw;
    }
}

}  // namespace

Syntax runSyntax() {
    return {"vida run",
            "Step a pattern without a window; report, print or save it.",
            true,
            {{"Run", kRunOptions}, {"Board", boardOptions()}, {"Machine", machineOptions()}},
            "Examples:\n"
            "  vida run glider -n 4 --print\n"
            "  vida run acorn --until settled -o ash.rle\n"
            "  vida run gosper-gun -n 1e18 --json\n"
            "  vida run glider -n 40 --step 4 --region 0,0,16,16 -o snap/%05d.npy\n"
            "  vida run --board 8192 --random 0.35 -n 1000 -o soup.pbm"};
}

void runOn(const EngineFactory& engines, Storage& storage, const Arguments& arguments) {
    if (arguments.has("--until"))
        throw InputError("--until needs the whole pattern in one process; use 'vida run', or give -n");
    runAsAsked(engines, storage, arguments);
}

void runCommand(const Arguments& arguments) {
    Machine machine(readMachine(arguments));
    Storage storage;
    runAsAsked(machine.engines, storage, arguments);
}

}  // namespace vida
