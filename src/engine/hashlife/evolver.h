#pragma once

#include <optional>

#include "core/clock.h"
#include "engine/hashlife/node_store.h"

namespace vida {

/// Gosper's algorithm: finds the future of a square's middle from the futures of smaller squares, and
/// remembers every answer in the forest.
class Evolver {
public:
    Evolver(NodeStore& store, const RuleTable& table);

    /// The middle of `square` after 2^exponent generations, where exponent <= level - 2. Nothing if the
    /// deadline came first; asking again takes up the work where it was left. It may collect garbage,
    /// but keeps `square`.
    [[nodiscard]] std::optional<NodeStore::Id> future(NodeStore::Id square, int level, int exponent,
                                                      Deadline deadline);

    /// The middle of the square that four squares of `level` make, as it is now.
    [[nodiscard]] NodeStore::Id middle(const NodeStore::Quadrants& quadrants, int level);

private:
    using Id = NodeStore::Id;

    /// The squares that a call of evolve() is using, which collection must keep.
    struct Frame {
        const Frame* caller = nullptr;
        Id square = NodeStore::kEmpty;
        std::array<Id, 9> parts{};
        std::array<Id, 4> overlaps{};
    };
    struct OutOfTime {};

    [[nodiscard]] Id futureOf(Id square, int level, const Frame* caller);
    [[nodiscard]] Id evolve(Id square, int level, const Frame* caller);
    [[nodiscard]] Id stepLeaves(const NodeStore::Quadrants& leaves, int generations);
    void takeStock(const Frame& frame);

    NodeStore& store_;
    std::optional<Circuit> circuit_;
    LeafKernel kernel_ = leafKernel();
    int exponent_ = 0;
    Deadline deadline_;
    int untilStock_ = 0;
};

}  // namespace vida
