#pragma once

#include <optional>

#include "core/clock.h"
#include "engine/hashlife/bit_stepper.h"
#include "engine/hashlife/node_store.h"
#include "engine/hashlife/state_stepper.h"

namespace vida {

/// Gosper's algorithm: finds a square's result, which is its middle some generations later, from the
/// results of smaller squares, and remembers every answer in the store.
template <typename Leaf>
class Evolver {
public:
    /// The rule must not alternate.
    Evolver(NodeStore<Leaf>& store, const Rule& rule);

    /// The middle of `square` after 2^exponent generations, where exponent <= level - 2. Nothing if the
    /// deadline came first; asking again takes up the work where it was left. It may collect garbage,
    /// but keeps `square`.
    [[nodiscard]] std::optional<SquareId> result(SquareId square, int level, int exponent, Deadline deadline);

    /// The middle of the square that four squares of `level` make, as it is now.
    [[nodiscard]] SquareId middle(const Quadrants& quadrants, int level);

private:
    /// The squares that a call of evolve() is using, which collection must keep.
    struct Frame {
        const Frame* caller = nullptr;
        SquareId square = kEmptySquare;
        std::array<SquareId, 9> parts{};
        std::array<SquareId, 4> overlaps{};
    };
    struct OutOfTime {};

    [[nodiscard, gnu::always_inline]] inline SquareId resultOf(SquareId square, int level,
                                                               const Frame* caller);
    [[nodiscard]] SquareId evolve(SquareId square, int level, const Frame* caller);
    [[nodiscard]] SquareId stepLeaves(const Quadrants& leaves, int generations);
    void collectAndCheckDeadline(const Frame& frame);

    NodeStore<Leaf>& store_;
    typename Leaf::Stepper stepper_;
    int exponent_ = 0;
    Deadline deadline_;
    int untilCheck_ = 0;
};

}  // namespace vida
