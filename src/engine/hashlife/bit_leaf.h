#pragma once

#include <unordered_map>

#include "core/quadtree_builder.h"
#include "engine/engine.h"
#include "engine/hashlife/counted.h"

namespace vida {

class BitStepper;

/// 16×16 cells of two states, the smallest square of a HashLife tree under a Life-like rule. Cell (x, y) is
/// bit x of row(y).
///
/// HashLife's templates take this or StateLeaf, and ask of them only what both have.
struct alignas(32) BitLeaf {
    static constexpr int kLevel = 4;
    static constexpr int kSide = 1 << kLevel;

    using Stepper = BitStepper;
    /// How a block of a Pattern is handed over.
    using BlockCells = Block;

    /// Gives leaves to a builder of Quadtrees.
    class Exporter {
    public:
        static constexpr int kLeafLevel = Quadtree::kLeafLevel;

        explicit Exporter(QuadtreeBuilder& builder) : builder_(builder) {}

        /// Each leaf comes once.
        [[nodiscard]] Quadtree::Id add(const BitLeaf& leaf);

    private:
        QuadtreeBuilder& builder_;
        std::unordered_map<std::uint64_t, Quadtree::Id> quarters_{{0, Quadtree::kEmpty}};
    };

    /// Every fourth row in turn, so that in the kernel a row's neighbours are whole vectors away.
    std::array<std::uint16_t, kSide> rows{};

    /// From a node of kLevel. Every state but 0 is live.
    [[nodiscard]] static BitLeaf of(const Quadtree& tree, Quadtree::Id id);
    [[nodiscard]] static BlockCells blockOf(const Pattern& cells, Pattern::Key key) {
        return cells.blocks().at(key);
    }

    [[nodiscard]] std::uint16_t& row(int y) { return rows[y % 4 * 4 + y / 4]; }
    [[nodiscard]] std::uint16_t row(int y) const { return rows[y % 4 * 4 + y / 4]; }

    [[nodiscard]] State at(int x, int y) const { return row(y) >> x & 1; }
    /// Bit x tells whether cell (x, y) is counted.
    [[nodiscard]] unsigned countedInRow(int y, Counted /*counted*/) const { return row(y); }
    [[nodiscard]] int population(Counted counted) const;

    // The leaf's corner is cell (left, top) of the block.
    void paint(const BlockCells& block, int left, int top, Ink ink);
    /// That part of the block must be empty.
    void copyTo(BlockCells& block, int left, int top) const;

    /// Keeps the cells of row y whose bit is set in `columns`, and clears the others.
    void keepInRow(int y, std::uint64_t columns) { row(y) &= columns; }
};

}  // namespace vida
