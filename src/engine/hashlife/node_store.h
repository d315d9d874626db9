#pragma once

#include <cstring>
#include <span>

#include "engine/hashlife/bit_leaf.h"
#include "engine/hashlife/intern_table.h"
#include "engine/hashlife/memo.h"
#include "engine/hashlife/state_leaf.h"

namespace vida {

using SquareId = std::uint32_t;
inline constexpr SquareId kEmptySquare = 0;  ///< at any level

/// North-west, north-east, south-west, south-east.
using Quadrants = std::array<SquareId, 4>;

/// Squares of cells, each stored once: leaves, and nodes made of four smaller squares. A square of level k
/// has a side of 2^k. Levels are not stored; whoever walks a tree keeps count.
template <typename Leaf>
class NodeStore {
public:
    struct Node {
        Quadrants quadrants{};
        SquareId result = kEmptySquare;  ///< its middle, 2^(stepCode - 1) generations later
        std::uint32_t stepCode = 0;      ///< 0 if the result is not known
    };

    /// What has been counted of squares. It is in the budget, and is forgotten when ids may be given again.
    struct Memos {
        Memo<double> occupiedCells, oddCells;
        Memo<StateLight> nodeLights, leafLights;

        [[nodiscard]] std::uint64_t bytes() const {
            return occupiedCells.bytes() + oddCells.bytes() + nodeLights.bytes() + leafLights.bytes();
        }
    };

    explicit NodeStore(std::uint64_t memory) : memory_(memory) {}

    [[nodiscard]] static bool isLeaf(SquareId id) { return (id & kLeafBit) != 0; }
    [[nodiscard]] Node& node(SquareId id) const { return nodes_[id]; }
    [[nodiscard]] const Leaf& leaf(SquareId id) const { return leaves_[id & ~kLeafBit]; }

    /// These give the square's one id. References to nodes and leaves do not survive them.
    [[gnu::always_inline]] SquareId join(const Quadrants& quadrants) {
        if ((quadrants[0] | quadrants[1] | quadrants[2] | quadrants[3]) == kEmptySquare) return kEmptySquare;
        return nodes_.intern({quadrants}, NodeTraits::hash({quadrants}));
    }
    [[gnu::always_inline]] SquareId add(const Leaf& leaf) {
        return LeafTraits::same(leaf, {}) ? kEmptySquare
                                          : leaves_.intern(leaf, LeafTraits::hash(leaf)) | kLeafBit;
    }
    /// Announces a join(), so that its wait for memory overlaps with others.
    void prefetch(const Quadrants& quadrants) const { nodes_.prefetch(NodeTraits::hash({quadrants})); }

    /// Numbers the nodes and the leaves together, for a table with an entry for each.
    [[nodiscard]] std::size_t placeOf(SquareId id) const {
        return isLeaf(id) ? nodes_.end() + (id & ~kLeafBit) : id;
    }
    /// These include the places that are free.
    [[nodiscard]] std::size_t nodeCount() const { return nodes_.end(); }
    [[nodiscard]] std::size_t leafCount() const { return leaves_.end(); }

    [[nodiscard]] Memos& memos() { return memos_; }

    [[nodiscard]] std::uint64_t bytes() const;
    [[nodiscard]] std::uint64_t memory() const { return memory_; }
    void setMemory(std::uint64_t memory) { memory_ = memory; }
    [[nodiscard]] bool isFull() const {
        return liveBytes() > memory_ || nodes_.size() + leaves_.size() > kMostSquares;
    }

    /// Forgets what cannot be reached from `roots`, and if that is not enough, most results too. Throws
    /// LimitReached if it is still nearly full.
    void collect(std::span<const SquareId> roots);

private:
    static constexpr SquareId kLeafBit = 1U << 31;
    static constexpr std::size_t kMostSquares = 1'500'000'000;

    static std::uint64_t fold(std::uint64_t first, std::uint64_t second) {
        const __uint128_t product = __uint128_t{first ^ 0x9E3779B97F4A7C15} * (second ^ 0xD1B54A32D192ED03);
        return (static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product)) *
               0xBF58476D1CE4E5B9;
    }
    struct NodeTraits {
        static std::array<std::uint64_t, 2> words(const Node& node) {
            const auto& [nw, ne, sw, se] = node.quadrants;
            return {std::uint64_t{ne} << 32 | nw, std::uint64_t{se} << 32 | sw};
        }
        static std::uint64_t hash(const Node& node) { return fold(words(node)[0], words(node)[1]); }
        static bool same(const Node& a, const Node& b) {
            return ((words(a)[0] ^ words(b)[0]) | (words(a)[1] ^ words(b)[1])) == 0;
        }
    };
    struct LeafTraits {
        static std::uint64_t hash(const Leaf& leaf) {
            const auto words = std::bit_cast<std::array<std::uint64_t, sizeof(Leaf) / 8>>(leaf);
            std::uint64_t sum = 0;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < words.size(); i += 2) sum += (i + 1) * fold(words[i], words[i + 1]);
            return sum;
        }
        static bool same(const Leaf& a, const Leaf& b) { return std::memcmp(&a, &b, sizeof(Leaf)) == 0; }
    };

    struct Marks {
        std::vector<bool> nodes, leaves;
        std::uint64_t bytes = 0;
    };

    /// What is in use, with its share of the index. liveBytes() adds the memos.
    static constexpr std::uint64_t kBytesPerNode = sizeof(Node) + 11;
    static constexpr std::uint64_t kBytesPerLeaf = sizeof(Leaf) + 11;
    [[nodiscard]] std::uint64_t liveBytes() const {
        return nodes_.size() * kBytesPerNode + leaves_.size() * kBytesPerLeaf + memos_.bytes();
    }

    [[nodiscard]] Marks mark(std::span<const SquareId> roots, bool withResults) const;

    std::uint64_t memory_;
    InternTable<Node, NodeTraits> nodes_;
    InternTable<Leaf, LeafTraits> leaves_;
    Memos memos_;
};

}  // namespace vida
