#pragma once

#include <filesystem>
#include <functional>

#include "core/limits.h"
#include "formats/document.h"
#include "platform/staged_file.h"

// What the checkpoints of runs, flat or 3D, and of censuses share.
namespace vida {

/// The last comments of a pattern file, which make it a checkpoint.
struct CheckpointRecord {
    std::string job;
    BigInt target;  ///< the generation at which that ends
    std::optional<std::uint64_t> seed;
    std::optional<std::string> ruleFile;  ///< the digest of one that the job's description does not cover
    std::string checksum;

    void addTo(Credits& credits) const;
};

/// It holds the name against other runs. All its errors are InputErrors, and leave the file alone.
class CheckpointFile {
public:
    explicit CheckpointFile(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Calls `read` with the name for openPattern(), and says what its errors mean for a checkpoint.
    void load(const std::function<void(const std::string&)>& read) const;
    /// Removes its comments. Those of a seed or a rule file that the job cannot have are the user's.
    [[nodiscard]] CheckpointRecord takeRecord(Credits& credits, bool hasSeed, bool hasRuleFile = false) const;
    void checkDigest(const CheckpointRecord& saved, std::string_view digest) const;

    [[noreturn]] void refuseJob(const CheckpointRecord& saved) const;
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    std::filesystem::path path_;
    NameLock lock_;
};

/// For a job's description. A file is known by its bytes, so it may be moved or renamed between runs.
[[nodiscard]] std::string describePatternFile(const std::string& pattern, const Limits& limits);

[[nodiscard]] std::uint32_t crcOf(std::string_view bytes, std::uint32_t crcSoFar = 0);

}  // namespace vida
