#pragma once

#include <filesystem>

#include "search/soup_tally.h"
#include "simulation/checkpoint_file.h"

namespace vida {

/// As much of a census as is done.
struct CensusState {
    SoupTally tally;
    Seconds searching{};  ///< in all the runs that have added to it
};

/// A file from which a census can be taken up again. docs/files.md has the format.
class CensusCheckpoint {
public:
    /// Throws InputError if another process is using the file.
    CensusCheckpoint(std::filesystem::path path, const SoupFamily& family);

    /// Nothing if there is no file. With no `firstSeed`, any will do. Throws InputError, and leaves the file
    /// alone, if it is damaged, belongs to another census, or has more than `soups`.
    [[nodiscard]] std::optional<CensusState> load(std::optional<std::uint64_t> firstSeed, std::uint64_t soups,
                                                  const Limits& limits) const;

    void save(const CensusState& state) const;

private:
    [[nodiscard]] std::string readCheckedText(const Limits& limits) const;

    CheckpointFile file_;
    std::vector<std::string> familyLines_;
};

}  // namespace vida
