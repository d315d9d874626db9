#include "search/census_checkpoint.h"

#include <fmt/format.h>

#include "core/numbers.h"
#include "core/text.h"
#include "formats/input.h"
#include "formats/output.h"
#include "rules/rule_digest.h"
#include "search/tally_text.h"

namespace vida {
namespace {

constexpr std::string_view kCheckpointTitle = "vida census checkpoint ";
constexpr std::string_view kCheckpointVersion = "1";
constexpr std::string_view kRuleHashLabel = "rule-hash ";
constexpr std::string_view kTimeLabel = "milliseconds ";

/// All that a soup's fate depends on, but for its seed.
std::vector<std::string> linesOfFamily(const SoupFamily& family) {
    const std::string limit = family.maxGenerations ? std::to_string(*family.maxGenerations) : "default";
    return {fmt::format("rule {}", family.rule.name()),
            fmt::format("{}{:016x}", kRuleHashLabel, digestOf(family.rule)),
            fmt::format("soup {}x{}", family.region.width(), family.region.height()),
            fmt::format("density {}", family.density),
            fmt::format("symmetry {}", family.symmetry.name()),
            fmt::format("max-generations {}", limit)};
}

std::string checksumLineOf(std::string_view text) {
    return fmt::format("crc-32 {:08x}", crcOf(text));
}

std::string_view takeLineOf(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::optional<Seconds> parseTimeLine(std::string_view line) {
    if (!line.starts_with(kTimeLabel)) return std::nullopt;
    const auto count = parseInteger(line.substr(kTimeLabel.size()));
    if (count.value_or(-1) < 0) return std::nullopt;
    return std::chrono::milliseconds(*count);
}

}  // namespace

CensusCheckpoint::CensusCheckpoint(std::filesystem::path path, const SoupFamily& family)
    : file_(std::move(path)), familyLines_(linesOfFamily(family)) {}

/// The lines between the title and the checksum. An editor may have changed the encoding and the line ends.
std::string CensusCheckpoint::readCheckedText(const Limits& limits) const {
    constexpr double kBytesHeldPerByte = 16;
    Input input = decoded(Input::fromFile(file_.path()));
    input.watch(limits);
    if (!input.peek(kCheckpointTitle.size()).starts_with(kCheckpointTitle))
        file_.refuse("is not that of a census, or is damaged");
    std::string text;
    for (; !input.peek().empty(); input.skip(input.peek().size())) {
        text += without(input.peek(), "\r");
        if (kBytesHeldPerByte * static_cast<double>(text.size()) > limits.roomBeside(0))
            throw TooLarge("the checkpoint {} does not fit the memory; try a higher --memory",
                           file_.path().string());
    }

    std::string_view lines = trim(text);
    const std::string_view checksum = lines.substr(lines.rfind('\n') + 1);
    lines.remove_suffix(checksum.size());
    if (checksum != checksumLineOf(lines))
        file_.refuse("is damaged: its checksum is missing or does not match");
    const std::string_view version = takeLineOf(lines).substr(kCheckpointTitle.size());
    if (version != kCheckpointVersion)
        file_.refuse(fmt::format("is of version {}, which needs a later vida", inQuotes(version)));
    return std::string(lines);
}

std::optional<CensusState> CensusCheckpoint::load(std::optional<std::uint64_t> firstSeed, std::uint64_t soups,
                                                  const Limits& limits) const {
    if (!std::filesystem::exists(file_.path())) return std::nullopt;
    const std::string text = readCheckedText(limits);
    std::string_view rest = text;
    const auto requireSame = [&](std::string_view saved, std::string_view wanted) {
        if (saved == wanted) return;
        if (saved.starts_with(kRuleHashLabel)) file_.refuse("was made before the file of its rule changed");
        file_.refuse(
            fmt::format("belongs to another census, with {} and not {}", inQuotes(saved), inQuotes(wanted)));
    };
    for (const std::string& wanted : familyLines_) requireSame(takeLineOf(rest), wanted);

    const std::optional<Seconds> searching = parseTimeLine(takeLineOf(rest));
    std::optional<SoupTally> tally = decodeTally(rest);
    if (!searching || !tally) file_.refuse("is damaged: its counts cannot be read");
    const SeedRange done = tally->seeds;
    requireSame(fmt::format("seed {}", done.first), fmt::format("seed {}", firstSeed.value_or(done.first)));
    if (done.count > soups) {
        throw InputError(
            "the checkpoint {} already has {} soups; ask for at least as many, or name another file",
            file_.path().string(), withCommas(done.count));
    }
    return CensusState{std::move(*tally), *searching};
}

void CensusCheckpoint::save(const CensusState& state) const {
    const auto time = std::chrono::ceil<std::chrono::milliseconds>(state.searching);
    const std::string text =
        fmt::format("{}{}\n{}\n{}{}\n{}", kCheckpointTitle, kCheckpointVersion, fmt::join(familyLines_, "\n"),
                    kTimeLabel, time.count(), encodeTally(state.tally));
    AtomicFile file(file_.path());
    file.output().print("{}{}\n", text, checksumLineOf(text));
    file.commit(true);
}

}  // namespace vida
