#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/big_int.h"
#include "core/pattern.h"

namespace vida {

/// A pattern as a macrocell file holds it: a tree of squares in which equal squares may be shared, so
/// that it can describe more cells than would fit in memory.
///
/// A node of level k has a side of 2^k. Nodes refer only to earlier ones, and the last is the root,
/// whose four quadrants meet at kCentre. There are two kinds of leaf, as in Golly's two dialects: 8×8 bits,
/// and 2×2 states. A tree that is read from a file or made from other cells has only one kind.
class Quadtree {
public:
    using Id = std::uint32_t;
    static constexpr Id kEmpty = 0;  ///< at any level
    static constexpr int kLeafLevel = 3;
    static constexpr int kStateLeafLevel = 1;
    static constexpr int kMaxLevel = 4096;
    static constexpr Point kCentre{0, 1};

    struct Node {
        int level = kLeafLevel;
        std::array<Id, 4> children{};  ///< north-west, north-east, south-west, south-east
        /// Only a leaf has any. Cell (x, y) is bit 8y + x, or in a leaf of states byte 2y + x.
        std::uint64_t cells = 0;

        [[nodiscard]] static Node ofStates(const std::array<State, 4>& states);
        /// Of a leaf of states, in the order of `children`.
        [[nodiscard]] State state(int quadrant) const { return static_cast<State>(cells >> 8 * quadrant); }
        bool operator==(const Node&) const = default;
    };

    [[nodiscard]] static constexpr int leafLevelFor(int states) {
        return states > 2 ? kStateLeafLevel : kLeafLevel;
    }

    Quadtree() = default;
    /// It has leaves of bits unless the pattern has states.
    explicit Quadtree(const Pattern& pattern);

    Id add(const Node& node);

    /// Indexed by Id.
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] Id root() const { return static_cast<Id>(nodes_.size() - 1); }

    [[nodiscard]] int leafLevel() const { return leafLevel_; }
    [[nodiscard]] State highestState() const { return highestState_; }

    /// Of the cells that are not 0.
    [[nodiscard]] std::optional<BigRect> bounds() const;

    /// Writes a small node's cells that are not 0 into rows that are `stride` apart, and leaves the others.
    void copyStates(Id id, State* corner, std::size_t stride) const;

    /// With each state but 0 replaced by its entry. It has leaves of bits if those can hold it.
    [[nodiscard]] Quadtree mapped(const StateMap& map) const;
    /// The same cells, which must fit that kind of leaf.
    [[nodiscard]] Quadtree withLeafLevel(int leafLevel) const;

    /// About what expand() would take, found without expanding.
    [[nodiscard]] double expandedBytes() const;

    /// The cells must lie within kEverywhere.
    [[nodiscard]] Pattern expand() const;

private:
    [[nodiscard]] Quadtree rebuilt(const StateMap& map, int leafLevel) const;

    std::vector<Node> nodes_{Node{}};
    int leafLevel_ = kLeafLevel;
    State highestState_ = 0;
};

}  // namespace vida
