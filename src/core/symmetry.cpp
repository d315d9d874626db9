#include "core/symmetry.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/errors.h"
#include "core/isometry.h"
#include "core/text.h"

namespace vida {
namespace {

enum class PointGroup { C1, C2, C4, D2Plus, D2Cross, D4Plus, D4Cross, D8 };
enum class Parity { Any, Odd, Even };

struct NamedSymmetry {
    std::string_view name;
    PointGroup group;
    Parity width;
    Parity height;
    std::string_view description;
};

constexpr auto kSymmetries = [] {
    using enum PointGroup;
    using enum Parity;
    return std::to_array<NamedSymmetry>({
        {"C1", C1, Any, Any, "none"},
        {"C2_1", C2, Odd, Odd, "half turn about a cell"},
        {"C2_2", C2, Even, Odd, "half turn about an edge"},
        {"C2_4", C2, Even, Even, "half turn about a corner"},
        {"C4_1", C4, Odd, Odd, "quarter turn about a cell"},
        {"C4_4", C4, Even, Even, "quarter turn about a corner"},
        {"D2_+1", D2Plus, Any, Odd, "mirror along a row"},
        {"D2_+2", D2Plus, Any, Even, "mirror between rows"},
        {"D2_x", D2Cross, Any, Any, "diagonal mirror"},
        {"D4_+1", D4Plus, Odd, Odd, "two mirrors through a cell"},
        {"D4_+2", D4Plus, Even, Odd, "two mirrors through an edge"},
        {"D4_+4", D4Plus, Even, Even, "two mirrors through a corner"},
        {"D4_x1", D4Cross, Odd, Odd, "two diagonals through a cell"},
        {"D4_x4", D4Cross, Even, Even, "two diagonals through a corner"},
        {"D8_1", D8, Odd, Odd, "four mirrors through a cell"},
        {"D8_4", D8, Even, Even, "four mirrors through a corner"},
    });
}();

constexpr Isometry kIdentity{};
constexpr Isometry kHalfTurn{.flipsX = true, .flipsY = true};
constexpr Isometry kTurnRight{.transposes = true, .flipsX = true};
constexpr Isometry kTurnLeft{.transposes = true, .flipsY = true};
constexpr Isometry kRowMirror{.flipsY = true};
constexpr Isometry kColumnMirror{.flipsX = true};
constexpr Isometry kDiagonalMirror{.transposes = true};
constexpr Isometry kAntidiagonalMirror{.transposes = true, .flipsX = true, .flipsY = true};

std::vector<Isometry> elementsOf(PointGroup group) {
    switch (group) {
        case PointGroup::C1:
            return {kIdentity};
        case PointGroup::C2:
            return {kIdentity, kHalfTurn};
        case PointGroup::C4:
            return {kIdentity, kHalfTurn, kTurnRight, kTurnLeft};
        case PointGroup::D2Plus:
            return {kIdentity, kRowMirror};
        case PointGroup::D2Cross:
            return {kIdentity, kDiagonalMirror};
        case PointGroup::D4Plus:
            return {kIdentity, kHalfTurn, kRowMirror, kColumnMirror};
        case PointGroup::D4Cross:
            return {kIdentity, kHalfTurn, kDiagonalMirror, kAntidiagonalMirror};
        default:
            return {kIdentity,  kHalfTurn,     kTurnRight,      kTurnLeft,
                    kRowMirror, kColumnMirror, kDiagonalMirror, kAntidiagonalMirror};
    }
}

/// Row `y` of a fundamental domain, which holds just one cell of each orbit in `whole`.
Rect domainRow(PointGroup group, const Rect& whole, Coord y) {
    const Coord above = y - whole.top;
    const Coord below = whole.bottom - 1 - y;
    if (above < 0 || below < 0) return {};
    const auto columns = [y](Coord left, Coord right) { return Rect{left, y, right, y + 1}; };
    const Coord onDiagonal = whole.left + above;
    const Coord pastMiddle = whole.right - whole.width() / 2;

    if (group == PointGroup::C1) return columns(whole.left, whole.right);
    if (group == PointGroup::D2Cross) return columns(onDiagonal, whole.right);
    if (above > below) return {};
    const bool isMiddleRow = above == below;
    switch (group) {
        case PointGroup::C2:
            return columns(whole.left, isMiddleRow ? pastMiddle : whole.right);
        case PointGroup::C4:
            return columns(isMiddleRow ? onDiagonal : whole.left, pastMiddle);
        case PointGroup::D2Plus:
            return columns(whole.left, whole.right);
        case PointGroup::D4Plus:
            return columns(whole.left, pastMiddle);
        case PointGroup::D4Cross:
            return columns(onDiagonal, whole.right - above);
        default:
            return columns(onDiagonal, pastMiddle);
    }
}

/// The 64 cells from `start` to the right, wherever that is.
std::uint64_t soupWordAt(const Soup& soup, Point start) {
    std::array<std::uint32_t, 3> words{};
    soup.generate(start.x >> 5, start.y, words);
    const __uint128_t cells = __uint128_t{words[2]} << 64 | std::uint64_t{words[1]} << 32 | words[0];
    return static_cast<std::uint64_t>(cells >> (start.x & 31));
}

/// The soup's cells that are both in the domain and in `wanted`, which is no larger than a block and starts
/// it.
Block soupInDomain(const Soup& soup, PointGroup group, const Rect& whole, const Rect& wanted) {
    Block block{};
    for (Coord y = wanted.top; y < wanted.bottom; ++y) {
        const Rect row = domainRow(group, whole, y) & wanted;
        if (row.empty()) continue;
        const std::uint64_t columns = bitRange(row.left - wanted.left, row.right - wanted.left);
        block[y - wanted.top] = soupWordAt(soup, {wanted.left, y}) & columns;
    }
    return block;
}

Coord longestWith(Parity parity, Coord most) {
    const bool isOdd = most % 2 != 0;
    const bool fits = parity == Parity::Any || isOdd == (parity == Parity::Odd);
    return fits ? most : most - 1;
}

}  // namespace

std::span<const Symmetry> Symmetry::all() {
    static const auto kAll = [] {
        std::array<Symmetry, kSymmetries.size()> symmetries;
        for (std::size_t i = 0; i < symmetries.size(); ++i) symmetries[i] = Symmetry(i);
        return symmetries;
    }();
    return kAll;
}

std::string Symmetry::allNames() {
    std::vector<std::string_view> names;
    for (const Symmetry symmetry : all()) names.push_back(symmetry.name());
    return fmt::to_string(fmt::join(names, ", "));
}

Symmetry Symmetry::parse(std::string_view name) {
    for (const Symmetry symmetry : all()) {
        if (toLower(symmetry.name()) == toLower(trim(name))) return symmetry;
    }
    throw InputError("unknown symmetry {}; use one of {}", inQuotes(name), allNames());
}

std::string_view Symmetry::name() const {
    return kSymmetries[index_].name;
}

std::string_view Symmetry::description() const {
    return kSymmetries[index_].description;
}

Rect Symmetry::largestIn(const Rect& frame) const {
    const NamedSymmetry& named = kSymmetries[index_];
    const bool needsSquare = std::ranges::any_of(elementsOf(named.group), &Isometry::transposes);
    const Coord shorterSide = std::min(frame.width(), frame.height());
    const Coord width = longestWith(named.width, needsSquare ? shorterSide : frame.width());
    const Coord height = longestWith(named.height, needsSquare ? shorterSide : frame.height());
    return Rect::centred(width, height).moved(frame.centre());
}

Symmetry::Centre Symmetry::centreIn(const Rect& frame) const {
    const Rect whole = largestIn(frame);
    return {{whole.left + whole.right, whole.top + whole.bottom}};
}

std::vector<Point> Symmetry::mirrors() const {
    std::vector<Point> directions;
    for (const Isometry element : elementsOf(kSymmetries[index_].group)) {
        if (element == kRowMirror) directions.push_back({1, 0});
        if (element == kColumnMirror) directions.push_back({0, 1});
        if (element == kDiagonalMirror) directions.push_back({1, 1});
        if (element == kAntidiagonalMirror) directions.push_back({1, -1});
    }
    return directions;
}

Pattern Symmetry::images(const Pattern& cells, const Rect& frame) const {
    const Rect whole = largestIn(frame);
    Pattern result;
    for (const Isometry element : elementsOf(kSymmetries[index_].group)) {
        for (const auto& [key, block] : cells.blocks())
            result.addBlock(element.imageOf(rectOfBlock(key.corner()), whole).corner(),
                            element.imageOf(block));
    }
    return result;
}

Pattern Symmetry::soupIn(const Soup& soup, const Rect& frame, const Rect& part) const {
    const PointGroup group = kSymmetries[index_].group;
    const std::vector<Isometry> elements = elementsOf(group);
    const Rect whole = largestIn(frame);
    const Rect wanted = whole & part;
    Pattern cells;
    for (Coord y = wanted.top & -kBlockSide; y < wanted.bottom; y += kBlockSide) {
        for (Coord x = wanted.left & -kBlockSide; x < wanted.right; x += kBlockSide) {
            for (const Isometry element : elements) {
                const Rect source = element.imageOf(rectOfBlock({x, y}) & wanted, whole);
                const Block block = soupInDomain(soup, group, whole, source);
                if (block == Block{}) continue;
                const Isometry back = element.inverse();
                cells.addBlock(back.imageOf(rectOfBlock(source.corner()), whole).corner(),
                               back.imageOf(block));
            }
        }
    }
    return cells;
}

}  // namespace vida
