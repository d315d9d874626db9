#pragma once

#include <functional>

#include "cli/machine.h"
#include "mpi/census_part.h"
#include "mpi/subdomain.h"

namespace vida::mpi {

/// What rank 0 has every rank do, itself included.
struct Command {
    enum class Kind {
        Create,         ///< text: the rule and grid, a zero byte, and the engine if one is named
        SetGeneration,  ///< text: its digits
        RunRound,       ///< number: the generations
        Paint,          ///< text: the cells; number: the Ink
        Fill,           ///< region, soup
        Read,           ///< region. Replies with cells
        Summarise,      ///< replies with a Tally
        CountInBins,    ///< grid. Replies with the first bin's index, then counts
        Checksum,
        LoadPbm,      ///< text: the path; region: the picture's; number: where its pixels start
        SavePbm,      ///< likewise, and the text goes on after a zero byte with the name to report
        StartCensus,  ///< text: the family. Replies with the rank's threads
        TradeSoups,   ///< as CensusPart::trade()
        EndCensus,
        Stop,
    };

    Kind kind = Kind::Stop;
    std::uint64_t number = 0;
    Rect region;
    Soup soup{0, 0};
    BinGrid grid;

    // CountInBins, Checksum, LoadPbm and SavePbm cover only one of so many slices of each rank's rows.
    Coord slice = 0;
    Coord slices = 1;

    // For Create and StartCensus, as in MachineOptions. 0 threads means a fair share.
    int threads = 0;
    std::optional<int> device;
    std::optional<std::uint64_t> memory;
};

struct Tally {
    std::uint64_t population = 0;
    Rect bounds;
};

/// Rank 0 runs the ordinary command, and the others serve it. So bad input is seen once, and any
/// rank's failure comes back to rank 0 as an exception while every rank is still listening.
class Ranks {
public:
    explicit Ranks(const World& world) : world_(world) {}

    [[nodiscard]] int size() const { return world_.size(); }
    [[nodiscard]] const Subdomain& ownSubdomain() const { return subdomain_.value(); }

    /// On rank 0: every rank's reply, in order. Throws what the first rank to fail threw.
    std::vector<std::string> broadcast(const Command& command, const std::string& text = {});

    /// The same a slice of the rows at a time, with a poll before each.
    void broadcastInSlices(Command command, const std::string& text, const Limits& limits,
                           const std::function<void(const std::string&)>& takeReply = {});

    /// On the other ranks: obeys until told to stop.
    void serve();

private:
    [[nodiscard]] std::string reply(const Command& command, const std::string& text);
    [[nodiscard]] std::string execute(const Command& command, const std::string& text);
    [[nodiscard]] std::string executeOnBoard(const Command& command, const std::string& text);
    void startCensus(const Command& command, const std::string& text);
    void create(const MachineOptions& options, const RuleAndGrid& ruleAndGrid);
    [[nodiscard]] Rect ownSlice(const Command& command) const;
    [[nodiscard]] std::string countInBins(const BinGrid& grid, const Rect& slice) const;
    void transferPbm(const Command& command, const std::string& text);

    const World& world_;
    std::optional<gl::HeadlessContext> context_;
    std::optional<Subdomain> subdomain_;
    Point anchor_;
    std::optional<CensusPart> census_;
};

}  // namespace vida::mpi
