#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/machine.h"
#include "cli/stats_file.h"
#include "core/errors.h"
#include "core/numbers.h"
#include "formats/plaintext.h"
#include "formats/rle.h"

#include "simulation/checkpoint.h"
#include "simulation/engine_source.h"

namespace vida {
namespace {

constexpr auto kRunOptions = std::to_array<Option>({
    {"-n", "N", "Further generations: 1000, 1e9, 2^40 (default: 0, which only converts)"},
    {"-o", "FILE", "Save as .rle, .mc, .cells, .lif or .pbm, perhaps .gz; - prints RLE"},
    {"--print", "", "Print every generation as text"},
    {"--json", "", "Report as JSON"},
    {"--stats", "FILE.csv", "Record the population and bounds as it goes"},
    {"--step", "K", "Generations between rows of --stats (default: 1)"},
    {"--checkpoint", "FILE", "Save progress there, and resume from it"},
    {"--checkpoint-every", "TIME", "Such as 30s or 10m (default: 5m)"},
});

/// The options of `run` itself, checked before any work is done.
struct Request {
    Request(const Arguments& arguments, const Storage& storage)
        : generations(arguments.count("-n").value_or(0)),
          step(arguments.count("--step", 1).value_or(1)),
          output(arguments.text("-o")),
          stats(arguments.text("--stats")),
          checkpoint(arguments.text("--checkpoint")),
          print(arguments.has("--print")),
          json(arguments.has("--json")) {
        arguments.exclude("--print", {"--json"});
        arguments.require("--step", "--stats");
        arguments.require("--checkpoint-every", "--checkpoint");
        if (json && output == "-")
            throw InputError("-o - does not go with --json, since both print; leave one out");
        if (const auto text = arguments.text("--checkpoint-every")) {
            checkpointEvery = parseDuration(*text).value_or(Seconds(0));
            if (checkpointEvery <= Seconds(0))
                arguments.refuse("--checkpoint-every", "a time such as 30s or 10m");
        }
        const auto pattern = arguments.text("PATTERN");
        checkDistinct({{"-o", output}, {"--stats", stats}, {"--checkpoint", checkpoint}});
        checkDistinct({{"the pattern", pattern}, {"--stats", stats}, {"--checkpoint", checkpoint}});
        if (output && output != "-") {
            storage.checkName(*output);
            checkWritable(*output);
        }
        if (stats) checkWritable(*stats);
    }

    static void checkDistinct(
        std::initializer_list<std::pair<std::string_view, std::optional<std::string>>> files) {
        std::map<std::filesystem::path, std::string_view> seen;
        for (const auto& [role, name] : files) {
            if (!name) continue;
            std::error_code ignored;
            const auto [entry, isNew] = seen.emplace(
                std::filesystem::weakly_canonical(std::filesystem::absolute(*name), ignored), role);
            if (!isNew && !entry->first.empty())
                throw InputError("{} and {} name the same file, {}", entry->second, role, *name);
        }
    }

    BigInt generations;
    BigInt step;
    std::optional<std::string> output, stats, checkpoint;
    bool print, json;
    Seconds checkpointEvery{300};
};

void printBoard(Output& output, Simulation& simulation) {
    const Topology& topology = simulation.ruleAndGrid().topology;
    const EngineSource cells(simulation.engine(), {.memory = simulation.factory().limits().memory});
    const Rect region = topology.isBounded() ? topology.extent() : cells.bounds();
    checkDrawable(region);
    output.print("Generation {}\n", simulation.generation());
    writeTextRows(output, region, cells);
    output.write("\n");
    output.flush();
}

/// Steps to the target, with the printing, statistics and checkpoints on the way. Adds to `stepping`.
void stepThrough(RunJob& job, const Request& request, const Checkpoint* checkpoint, Seconds& stepping) {
    Simulation& simulation = job.loaded.simulation;
    const BigInt first = simulation.generation();
    const BigInt origin = job.target - request.generations;
    std::optional<StatsFile> stats;
    if (request.stats) stats.emplace(*request.stats, job.resumed ? std::optional(first) : std::nullopt);
    Output output = Output::toStandardOutput();
    ProgressBar progress;
    auto lastSaved = Clock::now();
    const auto save = [&] {
        if (stats) stats->flush();
        if (checkpoint != nullptr) checkpoint->save(simulation);
        lastSaved = Clock::now();
    };

    try {
        for (bool moved = true;;) {
            const BigInt now = simulation.generation();
            const BigInt sinceRow = (now - origin) % request.step;
            if (moved && request.print) printBoard(output, simulation);
            if (moved && stats && (sinceRow == 0 || now == job.target))
                stats->add(now, simulation.engine().statistics());
            if (now >= job.target) break;
            simulation.factory().limits().poll();
            if (moved && since(lastSaved) >= request.checkpointEvery) save();

            BigInt limit = request.print ? BigInt(1) : BigInt(job.target - now);
            if (stats) limit = std::min<BigInt>(limit, request.step - sinceRow);
            const auto start = Clock::now();
            moved = simulation.advance(limit, deadlineIn(kBatchSlice)) > 0;
            stepping += since(start);
            if (request.print) continue;
            progress.show(shareOf(now - first, job.target - first),
                          [&] { return "generation " + withCommas(now); });
        }
    } catch (const Interrupted&) {
        progress.clear();
        save();
        if (checkpoint != nullptr)
            printNotice(fmt::format("saved generation {}; the same command resumes",
                                    withCommas(simulation.generation())));
        throw;
    } catch (const LimitReached&) {
        save();
        throw;
    }
    save();
}

std::string reportOf(RunJob& job, Seconds stepping, bool asJson) {
    Engine& engine = job.loaded.simulation.engine();
    const auto [population, box] = engine.statistics();
    if (asJson) {
        Json::Fields fields{
            {"generation", engine.generation()},
            {"population", population},
            {"bounds",
             box ? Json::object(
                       {{"x", box->x}, {"y", box->y}, {"width", box->width}, {"height", box->height}})
                 : Json()},
            {"rule", engine.ruleAndGrid().name()},
            {"engine", engine.name()},
            {"device", engine.device()},
            {"seconds", stepping.count()},
        };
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

}  // namespace

Syntax runSyntax() {
    return {"vida run",
            "Step a pattern without a window; report, print or save it.",
            true,
            {{"Run", kRunOptions}, {"Board", boardOptions()}, {"Machine", machineOptions()}},
            "Examples:\n"
            "  vida run glider -n 4 --print\n"
            "  vida run gosper-gun -n 1e18 --json\n"
            "  vida run --board 8192 --random 0.35 -n 1000 -o soup.pbm"};
}

void runOn(const EngineFactory& engines, Storage& storage, const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const Request request(arguments, storage);
    requireCells(setup);
    std::optional<Checkpoint> checkpoint;
    if (request.checkpoint)
        checkpoint.emplace(*request.checkpoint, storage, setup, request.generations,
                           arguments.text("--seed") == "random");

    deferInterrupts();
    RunJob job =
        checkpoint ? checkpoint->open(engines) : RunJob::start(engines, storage, setup, request.generations);
    Simulation& simulation = job.loaded.simulation;
    printNotices(job.loaded.notices);
    if (job.resumed)
        printNotice(fmt::format("resuming at generation {}", withCommas(simulation.generation())));
    const bool reports = !request.print && request.output != "-";
    if (!reports && job.seed && arguments.text("--seed") == "random")
        printNotice(fmt::format("the seed is {}", *job.seed));

    Seconds stepping{};
    std::optional<std::string> limit;
    try {
        stepThrough(job, request, checkpoint ? &*checkpoint : nullptr, stepping);
    } catch (const LimitReached& reached) {
        limit = reached.what();
    }
    if (request.output == "-") {
        Output output = Output::toStandardOutput();
        writeRle(output, simulation.description(),
                 EngineSource(simulation.engine(), {.memory = engines.limits().memory}));
        output.flush();
    } else if (request.output) {
        printNotices(storage.save(simulation, *request.output));
    }
    if (reports) printResult(reportOf(job, stepping, request.json));
    if (limit)
        throw Failure("{}; stopped at generation {}{}", *limit, withCommas(simulation.generation()),
                      request.output ? ", which was saved" : "");
}

void runCommand(const Arguments& arguments) {
    Machine machine(readMachine(arguments));
    Storage storage;
    runOn(machine.engines, storage, arguments);
}

}  // namespace vida
