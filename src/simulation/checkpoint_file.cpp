#include "simulation/checkpoint_file.h"

#include <zlib.h>

#include "core/errors.h"
#include "core/numbers.h"
#include "formats/library.h"
#include "platform/paths.h"

namespace vida {
namespace {

constexpr std::string_view kJob = "Checkpoint job: ";
constexpr std::string_view kTarget = "Checkpoint target: ";
constexpr std::string_view kSeed = "Checkpoint seed: ";
constexpr std::string_view kRuleFile = "Checkpoint rule file: ";
constexpr std::string_view kChecksum = "Checkpoint checksum: ";

/// Removes the last comment with that label, and gives the rest of it. Any before it are the user's.
std::optional<std::string> takeComment(Credits& credits, std::string_view label) {
    std::vector<std::string>& comments = credits.comments;
    const auto hasLabel = [&](const std::string& comment) { return comment.starts_with(label); };
    const auto last = std::find_if(comments.rbegin(), comments.rend(), hasLabel);
    if (last == comments.rend()) return std::nullopt;
    std::string value = last->substr(label.size());
    comments.erase(std::prev(last.base()));
    return value;
}

}  // namespace

void CheckpointRecord::addTo(Credits& credits) const {
    credits.comments.push_back(fmt::format("{}{}", kJob, job));
    credits.comments.push_back(fmt::format("{}{}", kTarget, target));
    if (seed) credits.comments.push_back(fmt::format("{}{}", kSeed, *seed));
    if (ruleFile) credits.comments.push_back(fmt::format("{}{}", kRuleFile, *ruleFile));
    credits.comments.push_back(fmt::format("{}{}", kChecksum, checksum));
}

CheckpointFile::CheckpointFile(std::filesystem::path path) : path_(std::move(path)), lock_(path_) {
    if (lock_.isHeld()) return;
    throw InputError("the checkpoint {} is in use by another run; wait for that, or name another file",
                     path_.string());
}

void CheckpointFile::load(const std::function<void(const std::string&)>& read) const {
    try {
        read(absolutePath(path_).string());
    } catch (const TooLarge& error) {
        throw TooLarge("cannot resume: {}; the checkpoint is untouched, so try a higher --memory",
                       causeOf(error));
    } catch (const InputError& error) {
        refuse(fmt::format("is damaged, or cannot be opened here ({})", causeOf(error)));
    }
}

CheckpointRecord CheckpointFile::takeRecord(Credits& credits, bool hasSeed, bool hasRuleFile) const {
    const auto job = takeComment(credits, kJob);
    const auto target = parseDigits(takeComment(credits, kTarget).value_or(""));
    const auto seed = hasSeed ? parseDigits(takeComment(credits, kSeed).value_or("")) : std::nullopt;
    const auto ruleFile = hasRuleFile ? takeComment(credits, kRuleFile) : std::nullopt;
    const auto checksum = takeComment(credits, kChecksum);
    if (!job || !target || !checksum) refuse("is damaged, or is not a checkpoint: it names no job");
    return {*job, *target, seed ? std::optional(seed->toUint64()) : std::nullopt, ruleFile, *checksum};
}

void CheckpointFile::checkDigest(const CheckpointRecord& saved, std::string_view digest) const {
    if (saved.checksum != digest) refuse("is damaged: its checksum does not match");
}

void CheckpointFile::refuseJob(const CheckpointRecord& saved) const {
    refuse("belongs to another job: " + saved.job);
}

void CheckpointFile::refuse(std::string_view cause) const {
    throw InputError("the checkpoint {} {}; move it away, or name another file", path_.string(), cause);
}

std::string describePatternFile(const std::string& pattern, const Limits& limits) {
    if (pattern == "-" || std::filesystem::is_fifo(pattern))
        throw InputError(
            "--checkpoint needs a pattern that can be read twice; save the input to a file first");
    std::uint32_t crc = 0;
    Input input = openPattern(pattern);
    input.watch(limits);
    for (; !input.peek().empty(); input.skip(input.peek().size())) crc = crcOf(input.peek(), crc);
    return fmt::format("a file of {} bytes with CRC-32 {:08x}", input.skipped(), crc);
}

std::uint32_t crcOf(std::string_view bytes, std::uint32_t crcSoFar) {
    return crc32_z(crcSoFar, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace vida
