#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/cell_set.h"
#include "core/state.h"

namespace vida {

/// Cells of one state in a row, from `start` to the right.
struct Run {
    Point start;
    Coord length = 0;
    State state = 1;
};

/// 64×64 states, row by row.
using StateBlock = std::array<State, 64 * 64>;

/// The cells that are not 0, and their states. It is what files, engines and the editor pass to each other.
///
/// It is the set of those cells, and a plane for each bit of their states less one. With two states there
/// are no planes, and code that knows only two sees every cell of the set as live.
class Pattern {
public:
    using Key = CellSet::Key;

    /// What a block of the set or of a plane costs, with its node in the map.
    static constexpr std::size_t kBytesPerBlock = sizeof(Block) + 64;
    /// What is too large to copy whole goes in pieces of about this size.
    static constexpr std::size_t kBytesPerPiece = 1 << 20;

    /// The most that 64×64 cells cost under a rule with so many states.
    [[nodiscard]] static constexpr std::size_t bytesPerBlock(int states) {
        return kBytesPerBlock * (1 + std::bit_width(static_cast<unsigned>(states - 2)));
    }

    Pattern() = default;
    Pattern(std::initializer_list<Point> cells);
    /// Those cells, all in one state.
    Pattern(CellSet cells, State state);

    [[nodiscard]] const CellSet& occupied() const { return occupied_; }
    [[nodiscard]] const std::map<Key, Block>& blocks() const { return occupied_.blocks(); }
    /// Plane k has the cells whose state less one has bit k set. The last is not empty.
    [[nodiscard]] std::span<const CellSet> planes() const { return planes_; }
    /// Whether any cell is above 1.
    [[nodiscard]] bool hasStates() const { return !planes_.empty(); }

    [[nodiscard]] bool empty() const { return occupied_.empty(); }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool contains(Point cell) const { return occupied_.contains(cell); }
    /// Whether it has all the other's cells, in the same states.
    [[nodiscard]] bool includes(const Pattern& other) const;
    [[nodiscard]] std::uint64_t population() const { return occupied_.population(); }
    [[nodiscard]] Rect bounds() const { return occupied_.bounds(); }

    [[nodiscard]] State at(Point cell) const;
    [[nodiscard]] StateBlock statesOf(Key key) const;
    [[nodiscard]] State highestState() const;

    /// Visits maximal runs as text is read.
    void forEachRun(const std::function<void(const Run&)>& visit) const;
    void forEachCell(const std::function<void(Point)>& visit) const;
    /// Visits the cells of moved(by), a piece at a time.
    void forEachPiece(Point by, const std::function<void(const Pattern&)>& visit) const;

    // What is added replaces what was in the same cells. Its zeros leave them alone.

    void add(Point cell, State state = 1) { addWord(cell, 1, state); }
    /// Adds the cell `start` + (i, 0) for each set bit i.
    void addWord(Point start, std::uint64_t bits, State state = 1);
    void addRun(const Run& run);
    /// The states of a row, from `start` to the right.
    void addRow(Point start, std::span<const State> states);
    /// A block's corner may be anywhere.
    void addBlock(Point corner, const Block& block);
    void addBlock(Point corner, const StateBlock& states);
    void add(const Pattern& other);
    /// Clears the other's cells, whatever their states.
    void remove(const Pattern& other);

    [[nodiscard]] Pattern moved(Point by) const;
    [[nodiscard]] Pattern clipped(const Rect& region) const;
    [[nodiscard]] Pattern within(const CellSet& cells) const;
    /// Turned or flipped about the origin.
    [[nodiscard]] Pattern transformed(Transform transform) const;
    /// Moved so that its bounds start at the origin.
    [[nodiscard]] Pattern normalised() const { return moved(-bounds().corner()); }
    /// With each state but 0 replaced by its entry.
    [[nodiscard]] Pattern mapped(const StateMap& map) const;

    bool operator==(const Pattern&) const = default;

private:
    /// With `change` made to the set and to each plane.
    [[nodiscard]] Pattern withEachSet(const std::function<CellSet(const CellSet&)>& change) const;
    /// Makes it if need be.
    CellSet& plane(std::size_t bit);
    void clearPlanes(const CellSet& cells);
    void dropEmptyPlanes();

    CellSet occupied_;
    std::vector<CellSet> planes_;
};

using PieceVisitor = std::function<void(const Pattern&)>;

}  // namespace vida
