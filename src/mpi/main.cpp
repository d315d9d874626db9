#include "cli/census.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "mpi/cluster.h"
#include "mpi/spread_crew.h"
#include "platform/process.h"

namespace vida::mpi {
namespace {

/// With 0 threads unless they are given, so that each rank takes its share.
MachineOptions readMachineOfRank(const Arguments& arguments) {
    MachineOptions options = readMachine(arguments);
    if (!arguments.has("--threads")) options.threads = 0;
    return options;
}

Syntax spreadRunSyntax() {
    Syntax syntax = runSyntax();
    syntax.name = "vida-mpi run";
    syntax.summary =
        "Step a board with wrapped or dead edges on many GPUs or machines. -o x.png saves a picture of it.";
    syntax.examples = "  mpirun -n 4 vida-mpi run --board 65536 --random 0.35 -n 1000 -o soup.pbm\n";
    syntax.notes = "The other command is 'vida-mpi census', which has its own --help.\n";
    return syntax;
}

void leadRun(Ranks& ranks, const Arguments& arguments) {
    const MachineOptions options = readMachineOfRank(arguments);
    const Backend backend = spreadBackend(ranks, options);
    const EngineFactory engines({backend}, {.named = std::string(backend.name)},
                                interruptibleLimits(options));
    SpreadStorage storage(ranks);
    runOn(engines, storage, arguments);
}

Syntax spreadCensusSyntax() {
    Syntax syntax = censusSyntax();
    syntax.name = "vida-mpi census";
    syntax.summary = "Settle many soups on many machines, and count what they leave.";
    syntax.examples = "  mpirun -n 4 vida-mpi census --soups 1e9 --checkpoint life.census\n";
    return syntax;
}

void leadCensus(Ranks& ranks, const Arguments& arguments) {
    const auto makeCrew = [&](const SoupFamily& family, const Limits& /*ofLeader*/) {
        return makeSpreadCrew(ranks, family, readMachineOfRank(arguments));
    };
    takeCensusWith(makeCrew, arguments);
}

void lead(Ranks& ranks, std::span<const std::string> words) {
    const std::string command = words.empty() ? "" : words[0];
    if (command == "run") {
        if (const auto arguments = parseArguments(spreadRunSyntax(), words.subspan(1)))
            leadRun(ranks, *arguments);
    } else if (command == "census") {
        if (const auto arguments = parseArguments(spreadCensusSyntax(), words.subspan(1)))
            leadCensus(ranks, *arguments);
    } else if (parseArguments(spreadRunSyntax(), words)) {  // which answers --help and --version
        throw InputError("vida-mpi has only the commands 'run' and 'census'; see 'vida-mpi run --help'");
    }
}

}  // namespace
}  // namespace vida::mpi

int main(int count, char** words) {
    using namespace vida::mpi;
    vida::prepareProcess();
    vida::waitOnInterrupts();  // the other ranks must be told to stop
    const World world(count, words);
    Ranks ranks(world);
    if (world.rank() != 0) {
        // Rank 0 decides when to stop, and needs the others for a last checkpoint.
        vida::ignoreInterrupts();
        ranks.serve();
        return 0;
    }
    const int status = vida::runGuarded([&] { lead(ranks, vida::commandLineWords(count, words)); });
    ranks.broadcast({Command::Kind::Stop});
    return status;
}
