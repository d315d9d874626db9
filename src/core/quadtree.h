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
/// whose four quadrants meet at kCentre.
class Quadtree {
public:
    using Id = std::uint32_t;
    static constexpr Id kEmpty = 0;  ///< at any level
    static constexpr int kLeafLevel = 3;
    static constexpr int kMaxLevel = 4096;
    static constexpr Point kCentre{0, 1};

    struct Node {
        int level = kLeafLevel;
        std::array<Id, 4> children{};  ///< north-west, north-east, south-west, south-east
        std::uint64_t cells = 0;       ///< of a leaf: cell (x, y) is bit 8y + x

        bool operator==(const Node&) const = default;
    };

    Quadtree() = default;
    explicit Quadtree(const Pattern& pattern);

    Id add(const Node& node);

    /// Indexed by Id.
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] Id root() const { return static_cast<Id>(nodes_.size() - 1); }

    [[nodiscard]] std::optional<BigRect> bounds() const;

    /// About what expand() would take, found without expanding.
    [[nodiscard]] double expandedBytes() const;

    /// The cells must lie within kEverywhere.
    [[nodiscard]] Pattern expand() const;

private:
    std::vector<Node> nodes_{Node{}};
};

}  // namespace vida
