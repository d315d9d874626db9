#include "mpi/census_part.h"

#include "formats/rule_folders.h"
#include "mpi/world.h"
#include "search/tally_text.h"

namespace vida::mpi {
namespace {

/// The rule's name follows it, and then the text of its file, which another machine may lack.
struct FamilyHeader {
    Rect region;
    double density = 0;
    Symmetry symmetry;
    std::optional<std::int64_t> maxGenerations;
    std::size_t nameBytes = 0;
};

}  // namespace

std::string packFamily(const SoupFamily& family) {
    const auto& [rule, region, density, symmetry, maxGenerations] = family;
    const FamilyHeader header{region, density, symmetry, maxGenerations, rule.name().size()};
    return pack(header) + rule.name() + rule.definition().fileText;
}

SoupFamily unpackFamily(std::string_view bytes) {
    const auto header = unpack<FamilyHeader>(bytes);
    const std::string_view name = bytes.substr(sizeof header, header.nameBytes);
    const std::string_view fileText = bytes.substr(sizeof header + header.nameBytes);
    RuleFinder finder;
    if (!fileText.empty()) finder = ruleFinder({.embedded = {{"the rule's file", std::string(fileText)}}});
    return {Rule::parse(name, finder), header.region, header.density, header.symmetry, header.maxGenerations};
}

std::string CensusPart::trade(std::string_view assignments) {
    for (; !assignments.empty(); assignments.remove_prefix(sizeof(Assignment))) {
        const auto [rank, block] = unpack<Assignment>(assignments);
        if (rank == rank_) tallies_.push_back(pool_.tallyOf(block));
    }

    // A rank that waits in MPI spins, and takes a core from the soups. So all sleep here, for equally long.
    constexpr std::chrono::milliseconds kBetweenTrades{40};
    std::this_thread::sleep_for(kBetweenTrades);

    std::string done;
    for (std::future<SoupTally>& tally : tallies_) {
        if (tally.wait_for(Seconds(0)) == std::future_status::ready) done += encodeTally(tally.get()) + '\0';
    }
    std::erase_if(tallies_, [](const std::future<SoupTally>& tally) { return !tally.valid(); });
    return done;
}

}  // namespace vida::mpi
