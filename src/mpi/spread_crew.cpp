#include "mpi/spread_crew.h"

#include <map>

#include "core/text.h"
#include "search/tally_text.h"

namespace vida::mpi {
namespace {

/// What rank 0 knows of a rank's work, in blocks.
struct RankLoad {
    int threads = 0;
    std::int64_t held = 0;
    std::int64_t doneInLastTrade = 0;

    /// A rank holds a few trades' worth, so it never runs dry, and a faster one gets more.
    [[nodiscard]] bool wantsMore() const {
        constexpr std::int64_t kTradesAhead = 3;
        return held < kTradesAhead * (threads + doneInLastTrade);
    }
};

class SpreadCrew final : public SoupCrew {
public:
    SpreadCrew(Ranks& ranks, const SoupFamily& family, const MachineOptions& options) : ranks_(ranks) {
        const Command start{
            .kind = Command::Kind::StartCensus, .threads = options.threads, .memory = options.memory};
        for (const std::string& reply : ranks_.broadcast(start, packFamily(family)))
            loads_.push_back({.threads = unpack<int>(reply)});
    }
    SpreadCrew(const SpreadCrew&) = delete;
    SpreadCrew& operator=(const SpreadCrew&) = delete;
    ~SpreadCrew() override { ranks_.broadcast({Command::Kind::EndCensus}); }

    [[nodiscard]] int threads() const override {
        int sum = 0;
        for (const RankLoad& load : loads_) sum += load.threads;
        return sum;
    }

    void assign(SeedRange block) override {
        undealt_.push_back(block);
        tallies_[block.first] = std::nullopt;
    }

    [[nodiscard]] std::optional<SoupTally> takeNext() override {
        const auto earliest = tallies_.begin();
        if (!earliest->second) trade();
        if (!earliest->second) return std::nullopt;
        return std::move(tallies_.extract(earliest).mapped());
    }

private:
    /// Packed Assignments, dealt like cards to the ranks that want more.
    [[nodiscard]] std::string deal() {
        std::string assignments;
        while (!undealt_.empty() && std::ranges::any_of(loads_, &RankLoad::wantsMore)) {
            for (int rank = 0; rank < ranks_.size() && !undealt_.empty(); ++rank) {
                if (!loads_[rank].wantsMore()) continue;
                assignments += pack(Assignment{rank, undealt_.front()});
                undealt_.pop_front();
                ++loads_[rank].held;
            }
        }
        return assignments;
    }

    void trade() {
        const std::vector<std::string> replies = ranks_.broadcast({Command::Kind::TradeSoups}, deal());
        for (int rank = 0; rank < ranks_.size(); ++rank) {
            const std::vector<std::string_view> texts = words(replies[rank], {"\0", 1});
            loads_[rank].doneInLastTrade = std::ssize(texts);
            loads_[rank].held -= std::ssize(texts);
            for (const std::string_view text : texts) {
                std::optional<SoupTally> tally = decodeTally(text);
                if (!tally)
                    throw Failure("rank {}: its tally cannot be read; run the same vida-mpi on all", rank);
                const std::uint64_t firstSeed = tally->seeds.first;
                tallies_.at(firstSeed) = std::move(tally);
            }
        }
    }

    Ranks& ranks_;
    std::vector<RankLoad> loads_;
    std::deque<SeedRange> undealt_;
    std::map<std::uint64_t, std::optional<SoupTally>>
        tallies_;  ///< of the blocks that are out, by first seed
};

}  // namespace

std::unique_ptr<SoupCrew> makeSpreadCrew(Ranks& ranks, const SoupFamily& family,
                                         const MachineOptions& options) {
    return std::make_unique<SpreadCrew>(ranks, family, options);
}

}  // namespace vida::mpi
