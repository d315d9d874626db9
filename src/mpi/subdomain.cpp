#include "mpi/subdomain.h"

namespace vida::mpi {

int Subdomain::haloFor(const Topology& board, int ranks) {
    return static_cast<int>(std::min<std::int64_t>(kDeepestHalo, board.y.size / ranks));
}

Subdomain::Subdomain(const World& world, const EngineFactory& engines, const RuleAndGrid& ruleAndGrid)
    : cells_(ruleAndGrid.topology.extent()), halo_(haloFor(ruleAndGrid.topology, world.size())) {
    const int rank = world.rank();
    const int ranks = world.size();
    const auto topOf = [board = cells_, ranks](int number) {
        return board.top + board.height() * number / ranks;
    };
    cells_ = rows(topOf(rank), topOf(rank + 1) - topOf(rank));

    // At a dead edge the engine's own edge serves. What a torus engine wraps spoils only its halos.
    const bool wraps = !ruleAndGrid.topology.hasDeadEdges();
    if (wraps || rank > 0) above_ = (rank + ranks - 1) % ranks;
    if (wraps || rank + 1 < ranks) below_ = (rank + 1) % ranks;
    const Coord top = cells_.top - (above_ != World::kNobody ? halo_ : 0);
    const Coord bottom = cells_.bottom + (below_ != World::kNobody ? halo_ : 0);
    const RuleAndGrid own{ruleAndGrid.rule, Topology::board(ruleAndGrid.topology.x.size,
                                                            static_cast<std::int64_t>(bottom - top),
                                                            ruleAndGrid.topology.kind)};
    shift_ = top - own.topology.extent().top;
    engine_ = engines.makeOrFallBack(engines.choose(own, 0, Workload::interactive()), own).engine;
}

void Subdomain::runRound(int generations) {
    std::array<std::string, 2> edges;  // each with its top at row 0
    std::exception_ptr failure;
    try {
        for (const int side : {0, 1}) {
            const Rect edge =
                toEngine(rows(side == 0 ? cells_.top : cells_.bottom - generations, generations));
            edges[side] = packCells(engine_->read(edge).moved({0, -edge.top}));
        }
    } catch (...) {
        failure = std::current_exception();
    }
    const std::string fromBelow = World::pass(edges[0], above_, below_);
    const std::string fromAbove = World::pass(edges[1], below_, above_);
    if (failure) std::rethrow_exception(failure);

    engine_->paint(unpackCells(fromAbove).moved({0, cells_.top - generations - shift_}), Ink::Live);
    engine_->paint(unpackCells(fromBelow).moved({0, cells_.bottom - shift_}), Ink::Live);
    engine_->advance(generations, kNoDeadline);
    engine_->erase(toEngine(rows(cells_.top - halo_, halo_)));
    engine_->erase(toEngine(rows(cells_.bottom, halo_)));
}

void Subdomain::paint(const Pattern& pattern, Ink ink) {
    engine_->paint(pattern.clipped(cells_).moved({0, -shift_}), ink);
}

void Subdomain::fill(const Rect& region, const Soup& soup) {
    engine_->fill(toEngine(region & cells_), soup.seenFromRow(shift_));
}

Pattern Subdomain::read(const Rect& region) const {
    return engine_->read(toEngine(region & cells_)).moved({0, shift_});
}

}  // namespace vida::mpi
