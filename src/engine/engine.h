#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/big_int.h"
#include "core/cells.h"
#include "core/clock.h"
#include "core/soup.h"
#include "engine/counts.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// Live writes each cell's own state.
enum class Ink { Dead, Live };

/// What a bounded board takes in an engine that keeps two copies of one bit a cell.
inline constexpr double kBytesPerCell = 0.25;
/// The same under a rule that may not be Life-like, and then needs a byte a cell.
[[nodiscard]] inline double bytesPerCell(const Rule& rule) {
    return rule.isLifeLike() ? kBytesPerCell : 2;
}

/// Holds cells and steps them. Every engine gives the same cells. Files, drawing, history and analysis
/// are its clients. A new engine is empty, at generation 0.
class Engine {
public:
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// As --engine spells it.
    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual std::string device() const = 0;
    [[nodiscard]] const RuleAndGrid& ruleAndGrid() const { return ruleAndGrid_; }

    [[nodiscard]] const BigInt& generation() const { return generation_; }
    virtual void setGeneration(const BigInt& generation) { generation_ = generation; }

    /// Steps until `limit` generations are done or soon after `deadline`, and returns how many were done.
    /// On a huge board that may be none: the work is kept for the next call, and meanwhile all the other
    /// functions see the last whole generation. So do they after LimitReached is thrown.
    virtual BigInt advance(const BigInt& limit, Deadline deadline) = 0;

    /// Sets the pattern's cells, which must lie on the board and have the rule's states, and leaves the
    /// others.
    virtual void paint(const Pattern& cells, Ink ink) = 0;

    /// Replaces the part of `region` that is on the board. A soup's cells are in state 1.
    virtual void fill(const Rect& region, const Soup& soup) = 0;
    void erase(const Rect& region) { fill(region, Soup(0, 0)); }

    [[nodiscard]] virtual Pattern read(const Rect& region) = 0;
    /// Where the tiles are, so that the plane can be read a piece at a time. None in an engine without tiles.
    virtual void forEachTile(const std::function<void(const Rect&)>& /*visit*/) {}

    [[nodiscard]] virtual Statistics statistics() = 0;

    /// For display: it does not wait for a device, and may be as old as the previous call.
    [[nodiscard]] virtual Statistics recentStatistics() { return statistics(); }

    /// Writes the grid's counts of the cells that are not 0, row by row.
    virtual void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) = 0;

    /// The same for a picture. An engine on the GPU may leave them there.
    [[nodiscard]] virtual Counts countForPicture(const BinGrid& grid);

    /// The same with each bin's colour, for a rule with more than two states.
    [[nodiscard]] virtual Counts countWithTints(const BinGrid& grid, const StateLights& lights);

    /// As countInBins(), but it leaves alone what the engine remembers for the next picture.
    virtual void countAside(const BinGrid& grid, std::span<std::uint32_t> counts) {
        countInBins(grid, counts);
    }

    /// A hint: after the next advance(), a picture will want that grid. The last pass may then count it.
    virtual void expectPicture(const BinGrid& /*grid*/) {}

    /// At most about what read() would take, found without reading.
    [[nodiscard]] virtual double bytesToRead(const Rect& region);
    /// Visits the cells of read(kEverywhere) in pieces, in no order, and never holds them all.
    virtual void forEachPiece(const PieceVisitor& visit) { visit(read(kEverywhere)); }

    /// All the cells, in a form that any engine can restore.
    [[nodiscard]] virtual Cells snapshot() { return read(kEverywhere); }
    /// Replaces them all. Throws InputError if a tree would take more than `memory` bytes to expand.
    virtual void restore(const Cells& cells, const BigInt& generation, std::uint64_t memory);

    /// Replaces the budget of an engine that grows in the host's memory. The rest ignore it.
    virtual void setMemory(std::uint64_t /*bytes*/) {}

    /// The bytes that hold the cells now.
    [[nodiscard]] virtual std::uint64_t memoryUsed() const = 0;

protected:
    explicit Engine(RuleAndGrid ruleAndGrid) : ruleAndGrid_(std::move(ruleAndGrid)) {}

    [[nodiscard]] const Topology& topology() const { return ruleAndGrid_.topology; }

    /// The part of `region` that is on the board, measured from the anchor.
    [[nodiscard]] Rect local(const Rect& region) const {
        return (region & topology().extent()).moved(-topology().anchor());
    }
    /// What read() takes if no block of the region is empty.
    [[nodiscard]] double bytesIfDense(const Rect& region) const;

    BigInt generation_;

private:
    RuleAndGrid ruleAndGrid_;
};

/// Throws InputError, saying what would fit, if a board needs more than the `budget` of `memoryName`.
void checkBoardFits(const Topology& board, double bytes, std::uint64_t budget, std::string_view memoryName);

/// Throws the LimitReached for a pattern that is about to leave the coordinates.
[[noreturn]] void failAtEdgeOfRange();

/// Throws the LimitReached for a pattern that needs more than `budget` bytes.
[[noreturn]] void failOutOfMemory(std::uint64_t budget);

}  // namespace vida
