#pragma once

#include "core/quadtree_builder.h"
#include "engine/engine.h"
#include "engine/hashlife/counted.h"

namespace vida {

class StateStepper;

/// 8×8 cells of a byte each, row by row: the smallest square of a HashLife tree under a rule that is not
/// Life-like. BitLeaf says what the members do.
struct StateLeaf {
    static constexpr int kLevel = 3;
    static constexpr int kSide = 1 << kLevel;

    using Stepper = StateStepper;
    using BlockCells = StateBlock;

    class Exporter {
    public:
        static constexpr int kLeafLevel = Quadtree::kStateLeafLevel;

        explicit Exporter(QuadtreeBuilder& builder) : builder_(builder) {}

        [[nodiscard]] Quadtree::Id add(const StateLeaf& leaf) {
            return builder_.intern(leaf.cells.data(), kSide, kLevel);
        }

    private:
        QuadtreeBuilder& builder_;
    };

    std::array<State, kSide * kSide> cells{};

    [[nodiscard]] static StateLeaf of(const Quadtree& tree, Quadtree::Id id);
    [[nodiscard]] static BlockCells blockOf(const Pattern& pattern, Pattern::Key key) {
        return pattern.statesOf(key);
    }

    [[nodiscard]] State& at(int x, int y) { return cells[y * kSide + x]; }
    [[nodiscard]] const State& at(int x, int y) const { return cells[y * kSide + x]; }
    [[nodiscard]] unsigned countedInRow(int y, Counted counted) const;
    [[nodiscard]] int population(Counted counted) const;

    void paint(const BlockCells& block, int left, int top, Ink ink);
    void copyTo(BlockCells& block, int left, int top) const;

    void keepInRow(int y, std::uint64_t columns);
};

}  // namespace vida
