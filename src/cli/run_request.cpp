#include "cli/run_request.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "options/file_clashes.h"

namespace vida {
namespace {

bool namesFile(const std::optional<std::string>& name) {
    return name && name != "-";
}

void checkStandardOutputOf(const RunRequest& request) {
    const auto refuseBoth = [](std::string_view first, std::string_view second) {
        throw InputError("{} does not go with {}, since both print; leave one out", first, second);
    };
    if (request.output == "-" && request.json) refuseBoth("-o -", "--json");
    if (request.stats == "-" && request.print) refuseBoth("--stats -", "--print");
    if (request.stats == "-" && request.output == "-") refuseBoth("--stats -", "-o -");

    // With -o FILE the run is worth doing even if the report is lost.
    const bool isNeeded = request.print || request.stats == "-" || !namesFile(request.output);
    if (isNeeded) checkStandardOutput();
}

void checkFilesOf(const RunRequest& request, const std::optional<std::string>& pattern) {
    if (request.checkpoint) checkCanBeCheckpoint(*request.checkpoint);

    std::vector<NamedFile> earlier;
    const auto add = [&](std::string_view role, const std::optional<std::string>& name) {
        if (!namesFile(name)) return;
        checkMayWrite(*name);
        checkNoClash({role, *name}, earlier);
        checkWritable(*name);
        earlier.push_back({role, *name});
    };
    // A pattern may be replaced by its own future, but not under the name of a hard link.
    const bool isInPlace =
        namesFile(pattern) && request.savesToFile() && followLinks(*pattern) == followLinks(*request.output);
    if (namesFile(pattern) && !isInPlace) earlier.push_back({"the pattern", *pattern});
    add("-o", request.output);
    add("--stats", request.stats);
    // It is written in place, so the two would write over each other.
    if (namesFile(request.stats))
        checkNoClash({"--stats", *request.stats}, std::array{NamedFile{"standard output", "/dev/stdout"}});
    add("--checkpoint", request.checkpoint);
}

}  // namespace

RunRequest::RunRequest(const Arguments& arguments, const Storage& storage)
    : generations(arguments.count("-n").value_or(0)),
      step(arguments.count("--step", 1).value_or(1)),
      output(arguments.text("-o")),
      stats(arguments.text("--stats")),
      checkpoint(arguments.text("--checkpoint")),
      print(arguments.has("--print")),
      json(arguments.has("--json")),
      untilSettled(arguments.has("--until")),
      hasLimit(arguments.has("-n")),
      maxGenerations(arguments.integer("--max-generations", 0, INT64_MAX / 2)) {
    if (untilSettled && arguments.text("--until") != "settled") arguments.refuse("--until", "'settled'");
    arguments.require("--max-generations", "--until");
    if (untilSettled && checkpoint) {
        throw InputError(
            "--until does not go with --checkpoint, since its look ahead cannot be resumed; "
            "give -n the generation that 'vida identify' finds");
    }
    arguments.exclude("--print", {"--json"});
    arguments.require("--step", "--stats");
    arguments.require("--checkpoint-every", "--checkpoint");
    checkpointEvery = arguments.duration("--checkpoint-every").value_or(checkpointEvery);
    if (namesFile(output)) storage.checkName(*output);
    checkStandardOutputOf(*this);
    checkFilesOf(*this, arguments.text("PATTERN"));
}

void RunRequest::checkRoom(const Simulation& simulation, const Storage& storage) const {
    if (namesFile(output)) storage.checkRoom(*output, simulation.ruleAndGrid().topology);
    if (checkpoint) checkRoomForCompact(*checkpoint, simulation.ruleAndGrid());
}

bool RunRequest::savesToFile() const {
    return namesFile(output) && !isStream(*output);
}

bool RunRequest::reportsOnStandardError() const {
    return printsCells() || stats == "-" || (output && namesStandardOutput(*output));
}

}  // namespace vida
