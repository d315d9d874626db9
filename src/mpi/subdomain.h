#pragma once

#include "mpi/world.h"
#include "simulation/engine_factory.h"

namespace vida::mpi {

/// One rank's rows of the board, in an ordinary engine that also has room for a halo above and below.
/// Halos are filled for a round of as many generations as they are deep, and are empty between rounds.
/// All coordinates are the whole board's.
class Subdomain {
public:
    static constexpr int kDeepestHalo = 64;

    /// The generations in a round: no more than the thinnest band has rows.
    [[nodiscard]] static int haloFor(const Topology& board, int ranks);

    Subdomain(const World& world, const EngineFactory& engines, const RuleAndGrid& ruleAndGrid);

    [[nodiscard]] Engine& engine() const { return *engine_; }
    [[nodiscard]] const Rect& cells() const { return cells_; }

    /// Every rank calls it. It takes its part in the exchange even if it then throws.
    void runRound(int generations);

    void paint(const Pattern& pattern, Ink ink);
    void fill(const Rect& region, const Soup& soup);
    [[nodiscard]] Pattern read(const Rect& region) const;
    [[nodiscard]] Rect toBoard(const Rect& region) const { return region.moved({0, shift_}); }

private:
    [[nodiscard]] Rect toEngine(const Rect& region) const { return region.moved({0, -shift_}); }
    [[nodiscard]] Rect rows(Coord top, Coord count) const {
        return {cells_.left, top, cells_.right, top + count};
    }

    Rect cells_;
    int halo_;
    int above_ = World::kNobody;
    int below_ = World::kNobody;
    Coord shift_ = 0;  ///< from the engine's rows to the board's
    std::unique_ptr<Engine> engine_;
};

}  // namespace vida::mpi
