#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/geometry.h"

namespace vida {

/// The shape of the world: the infinite plane, or one of Golly's bounded grids.
struct Topology {
    enum class Kind { Plane, Torus, Klein, Cross, Sphere };
    static constexpr std::int64_t kMaxSide = 2'000'000'000;

    /// One direction across the board, and what happens to it over the two edges that run along it.
    struct Axis {
        std::int64_t size = 0;   ///< 0 is infinite
        std::int64_t shift = 0;  ///< the signed amount of Golly's suffix
        bool flipped = false;

        bool operator==(const Axis&) const = default;
    };

    Kind kind = Kind::Plane;  ///< a Plane is dead beyond any edge that it has
    Axis x;
    Axis y;

    [[nodiscard]] static Topology board(std::int64_t width, std::int64_t height, Kind kind = Kind::Torus) {
        return {kind, {.size = width}, {.size = height}};
    }

    /// Reads what follows the colon in a rule, such as "T30+5,20". Throws InputError.
    [[nodiscard]] static Topology parse(std::string_view suffix);

    /// The canonical suffix with its colon; empty for the infinite plane.
    [[nodiscard]] std::string suffix() const;

    [[nodiscard]] bool isBounded() const { return x.size != 0 && y.size != 0; }
    [[nodiscard]] bool isInfinitePlane() const { return x.size == 0 && y.size == 0; }
    [[nodiscard]] bool hasDeadEdges() const { return kind == Kind::Plane && !isInfinitePlane(); }

    /// A torus or a tube whose edges join with no shift.
    [[nodiscard]] bool isPlainTorus() const { return kind == Kind::Torus && x.shift == 0 && y.shift == 0; }

    /// Beyond a mirrored edge the cells follow the mirrored rule, so only one ring of them may be used.
    [[nodiscard]] bool hasMirroredEdges() const { return kind != Kind::Plane && kind != Kind::Torus; }

    /// Every cell there is.
    [[nodiscard]] Rect extent() const;

    /// Where every engine puts the corner of its tiles, and of the bins of a view: a board's top-left
    /// cell. On the plane it is (0, 1), where a macrocell's quadrants meet.
    [[nodiscard]] Point anchor() const;

    /// The cell seen at `local`, or nothing beyond a dead edge. Both are measured from the anchor.
    /// Beyond a mirrored edge `local` must touch the board.
    [[nodiscard]] std::optional<Point> cellSeenAt(Point local) const;

    bool operator==(const Topology&) const = default;
};

}  // namespace vida
