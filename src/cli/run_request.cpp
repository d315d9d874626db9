#include "cli/run_request.h"

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

bool namesFile(const std::optional<std::string>& name) {
    return name && name != "-";
}

/// A %d that runs on into a word, as in 50%done.rle or in a name from a URL, is part of a plain name.
std::optional<FileSeries> snapshotsNamedBy(const std::optional<std::string>& output) {
    std::optional<FileSeries> series = output ? FileSeries::parse(*output) : std::nullopt;
    if (!series || series->digits > 0 || series->after.empty()) return series;
    const char next = series->after.front();
    return isLetter(next) || isDigit(next) ? std::nullopt : series;
}

void checkRegionOf(const RunRequest& request, const Arguments& arguments) {
    if (!request.region) return;
    if (!request.print && !request.savesArray())
        throw InputError("--region needs --print or -o FILE.npy, since the other outputs hold all the cells");
    if (!kEverywhere.contains(*request.region))
        arguments.refuse("--region", "a rectangle within the 64-bit range");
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

/// Returns all that are not a series.
std::vector<NamedFile> checkFilesOf(const RunRequest& request, const std::optional<std::string>& pattern) {
    if (request.checkpoint) checkCanBeCheckpoint(*request.checkpoint);

    std::vector<NamedFile> earlier;
    const auto add = [&](std::string_view role, const std::optional<std::string>& name, const auto& check) {
        if (!namesFile(name)) return;
        checkMayWrite(*name);
        checkNoClash({role, *name}, earlier);
        check(*name);
        earlier.push_back({role, *name});
    };
    // A pattern may be replaced by its own future, but not under the name of a hard link.
    const bool isInPlace = namesFile(pattern) && request.savesToFile() && !request.snapshots &&
                           followLinks(*pattern) == followLinks(*request.output);
    if (namesFile(pattern) && !isInPlace) earlier.push_back({"the pattern", *pattern});
    if (request.snapshots) {
        checkWritable(firstMissingOnWayTo(request.snapshots->nameOf(0)));
    } else {
        add("-o", request.output, checkWritable);
    }
    add("--stats", request.stats, checkWritableInPlace);
    // It is written in place, so the two would write over each other.
    if (namesFile(request.stats))
        checkNoClash({"--stats", *request.stats}, std::array{NamedFile{"standard output", "/dev/stdout"}});
    add("--checkpoint", request.checkpoint, checkWritable);
    return earlier;
}

}  // namespace

RunRequest::RunRequest(const Arguments& arguments,
                       const std::function<void(const std::filesystem::path&)>& checkFormat)
    : generations(arguments.count("-n").value_or(0)),
      step(arguments.count("--step", 1).value_or(1)),
      output(arguments.text("-o")),
      stats(arguments.text("--stats")),
      checkpoint(arguments.text("--checkpoint")),
      snapshots(snapshotsNamedBy(output)),
      region(readRegion(arguments)),
      print(arguments.has("--print")),
      json(arguments.has("--json")),
      hasAnySeed(arguments.text("--seed") == "random"),
      untilSettled(arguments.has("--until")),
      hasLimit(arguments.has("-n")),
      maxGenerations(readMaxGenerations(arguments)) {
    if (untilSettled && arguments.text("--until") != "settled") arguments.refuse("--until", "'settled'");
    arguments.require("--max-generations", "--until");
    if (untilSettled && checkpoint) {
        throw InputError(
            "--until does not go with --checkpoint, since its look ahead cannot be resumed; "
            "give -n the generation that 'vida identify' finds");
    }
    arguments.exclude("--print", {"--json"});
    if (arguments.has("--step") && !usesStep())
        throw InputError("--step needs --stats, or a numbered -o such as snap/%05d.rle");
    arguments.require("--checkpoint-every", "--checkpoint");
    checkpointEvery = arguments.duration("--checkpoint-every").value_or(checkpointEvery);
    if (namesFile(output)) checkFormat(*output);
    checkRegionOf(*this, arguments);
    checkStandardOutputOf(*this);
    otherFiles = checkFilesOf(*this, arguments.text("PATTERN"));
}

void RunRequest::checkRegionFits(const Limits& limits) const {
    if (!region) return;
    checkFitsAsArray(*region, limits, "try a smaller --region");
    if (std::max(region->width(), region->height()) > Topology::kMaxSide)
        throw InputError("--region passes the limit of {} cells for a side", withCommas(Topology::kMaxSide));
}

bool RunRequest::savesToFile() const {
    return namesFile(output) && !isStream(*output);
}

bool RunRequest::reportsOnStandardError() const {
    return printsCells() || stats == "-" || (output && namesStandardOutput(*output));
}

}  // namespace vida
