#pragma once

#include <optional>

#include "core/clock.h"
#include "engine/cpu/cpu_rule.h"
#include "engine/hashlife/node_store.h"

namespace vida {

/// Gosper's algorithm: finds a square's result, which is its middle some generations later, from the
/// results of smaller squares, and remembers every answer in the store.
class Evolver {
public:
    /// The rule must not alternate.
    Evolver(NodeStore& store, const CompiledRule& rule);

    /// The middle of `square` after 2^exponent generations, where exponent <= level - 2. Nothing if the
    /// deadline came first; asking again takes up the work where it was left. It may collect garbage,
    /// but keeps `square`.
    [[nodiscard]] std::optional<NodeStore::Id> result(NodeStore::Id square, int level, int exponent,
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

    [[nodiscard]] Id resultOf(Id square, int level, const Frame* caller);
    [[nodiscard]] Id evolve(Id square, int level, const Frame* caller);
    [[nodiscard]] Id stepLeaves(const NodeStore::Quadrants& leaves, int generations);
    void collectAndCheckDeadline(const Frame& frame);

    NodeStore& store_;
    CpuRule rule_;
    LeafKernel kernel_ = leafKernel();
    int exponent_ = 0;
    Deadline deadline_;
    int untilCheck_ = 0;
};

}  // namespace vida
