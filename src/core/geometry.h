#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace vida {

/// A cell's coordinate: x grows to the right and y downward, as in Golly. Cells lie within the signed
/// 64-bit range. The type is wider so that sizes, sums and differences of coordinates never overflow.
using Coord = __int128_t;

[[nodiscard]] constexpr Coord floorDiv(Coord value, Coord divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

[[nodiscard]] constexpr Coord floorMod(Coord value, Coord divisor) {
    return value - floorDiv(value, divisor) * divisor;
}

template <typename Integer>
[[nodiscard]] constexpr Integer ceilDiv(Integer value, Integer divisor) {
    return value / divisor + (value % divisor > 0 ? 1 : 0);
}

struct Point {
    Coord x = 0;
    Coord y = 0;

    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr Point operator-() const { return {-x, -y}; }
    constexpr auto operator<=>(const Point&) const = default;
};

struct PointHash {
    std::size_t operator()(Point cell) const {
        constexpr std::size_t kRowStride = 1'000'003;  // a prime, and wider than most patterns
        return static_cast<std::size_t>(cell.y) * kRowStride + static_cast<std::size_t>(cell.x);
    }
};

/// The size of a picture or a texture.
struct Extent {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    constexpr bool operator==(const Extent&) const = default;
};

/// The cells with left <= x < right and top <= y < bottom.
struct Rect {
    Coord left = 0;
    Coord top = 0;
    Coord right = 0;
    Coord bottom = 0;

    static constexpr Rect at(Point corner, Coord width, Coord height) {
        return {corner.x, corner.y, corner.x + width, corner.y + height};
    }
    /// Placed as Golly places a bounded board.
    static constexpr Rect centred(Coord width, Coord height) {
        return at({-(width / 2), -(height / 2)}, width, height);
    }

    static constexpr Rect of(Extent size) { return {0, 0, size.width, size.height}; }

    /// Of a rectangle that is small enough to be a picture.
    [[nodiscard]] constexpr Extent size() const {
        return {static_cast<int>(width()), static_cast<int>(height())};
    }
    [[nodiscard]] constexpr Coord width() const { return right - left; }
    [[nodiscard]] constexpr Coord height() const { return bottom - top; }
    [[nodiscard]] constexpr Point corner() const { return {left, top}; }
    [[nodiscard]] constexpr Point centre() const { return {left + width() / 2, top + height() / 2}; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr double area() const {
        return empty() ? 0 : static_cast<double>(width()) * static_cast<double>(height());
    }

    [[nodiscard]] constexpr bool contains(Point cell) const {
        return left <= cell.x && cell.x < right && top <= cell.y && cell.y < bottom;
    }
    [[nodiscard]] constexpr bool contains(const Rect& other) const {
        return other.empty() || (*this & other) == other;
    }
    [[nodiscard]] constexpr bool overlaps(const Rect& other) const { return !(*this & other).empty(); }

    [[nodiscard]] constexpr Rect moved(Point by) const { return at(corner() + by, width(), height()); }
    [[nodiscard]] constexpr Rect grown(Coord across, Coord down) const {
        return {left - across, top - down, right + across, bottom + down};
    }
    [[nodiscard]] constexpr Rect grown(Coord by) const { return grown(by, by); }
    /// The squares of side 2^level that this touches, numbered from the one at the origin.
    [[nodiscard]] constexpr Rect coarsened(int level) const {
        if (empty()) return {};
        return {left >> level, top >> level, ((right - 1) >> level) + 1, ((bottom - 1) >> level) + 1};
    }

    /// The cells in both. All empty results are equal.
    constexpr Rect operator&(const Rect& other) const {
        const Rect both{std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                        std::min(bottom, other.bottom)};
        return both.empty() ? Rect{} : both;
    }
    /// The smallest rectangle that holds both.
    constexpr Rect operator|(const Rect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    constexpr bool operator==(const Rect&) const = default;
};

inline constexpr Coord kMinCoord = std::numeric_limits<std::int64_t>::min();
inline constexpr Coord kMaxCoord = std::numeric_limits<std::int64_t>::max();

/// Every cell that has coordinates.
inline constexpr Rect kEverywhere{kMinCoord, kMinCoord, kMaxCoord + 1, kMaxCoord + 1};

}  // namespace vida
