#include "core/cell_set.h"

#include <algorithm>

namespace vida {
namespace {

std::uint64_t occupiedColumns(const Block& block) {
    std::uint64_t columns = 0;
    for (const std::uint64_t row : block) columns |= row;
    return columns;
}

}  // namespace

const Block* CellSet::find(Key key) const {
    const auto found = blocks_.find(key);
    return found != blocks_.end() ? &found->second : nullptr;
}

bool CellSet::contains(Point cell) const {
    const auto found = blocks_.find(Key::of(cell));
    return found != blocks_.end() && (found->second[cell.y & 63] >> (cell.x & 63) & 1) != 0;
}

bool CellSet::includes(const CellSet& other) const {
    return std::ranges::all_of(other.blocks_, [&](const auto& entry) {
        const auto found = blocks_.find(entry.first);
        const auto isWithin = [](std::uint64_t part, std::uint64_t whole) { return (part & ~whole) == 0; };
        return found != blocks_.end() && std::ranges::equal(entry.second, found->second, isWithin);
    });
}

std::uint64_t CellSet::population() const {
    std::uint64_t count = 0;
    for (const auto& [key, block] : blocks_) {
        for (const std::uint64_t row : block) count += row != 0 ? std::popcount(row) : 0;
    }
    return count;
}

Rect CellSet::bounds() const {
    Rect all;
    for (const auto& [key, block] : blocks_) {
        const std::uint64_t columns = occupiedColumns(block);
        Rect used{std::countr_zero(columns), 0, std::bit_width(columns), 64};
        while (block[used.top] == 0) ++used.top;
        while (block[used.bottom - 1] == 0) --used.bottom;
        all = all | used.moved(key.corner());
    }
    return all;
}

void CellSet::addWord(Point start, std::uint64_t bits) {
    const auto offset = static_cast<int>(start.x & 63);
    const std::uint64_t here = bits << offset;
    const std::uint64_t beyond = offset == 0 ? 0 : bits >> (64 - offset);
    if (here != 0) blocks_[Key::of(start)][start.y & 63] |= here;
    if (beyond != 0) blocks_[Key::of(start + Point{64, 0})][start.y & 63] |= beyond;
}

void CellSet::removeWord(Point start, std::uint64_t bits) {
    const auto offset = static_cast<int>(start.x & 63);
    const auto row = static_cast<int>(start.y & 63);
    removeBits(Key::of(start), row, bits << offset);
    if (offset != 0) removeBits(Key::of(start + Point{64, 0}), row, bits >> (64 - offset));
}

void CellSet::removeBits(Key key, int row, std::uint64_t bits) {
    if (bits == 0) return;
    const auto found = blocks_.find(key);
    if (found == blocks_.end() || (found->second[row] & bits) == 0) return;
    found->second[row] &= ~bits;
    if (occupiedColumns(found->second) == 0) blocks_.erase(found);
}

void CellSet::merge(Key key, const Block& block) {
    if (occupiedColumns(block) == 0) return;
    Block& target = blocks_[key];
    for (int y = 0; y < 64; ++y) target[y] |= block[y];
}

void CellSet::addBlock(Point corner, const Block& block) {
    if (occupiedColumns(block) == 0) return;
    const Key key = Key::of(corner);
    const auto across = static_cast<int>(corner.x & 63);
    const auto down = static_cast<int>(corner.y & 63);
    if (across == 0 && down == 0) return merge(key, block);
    for (int below = 0; below <= (down != 0 ? 1 : 0); ++below) {
        Block left{};
        Block right{};
        for (int y = below == 0 ? down : 0; y < (below == 0 ? 64 : down); ++y) {
            const std::uint64_t row = block[(y - down) & 63];
            left[y] = row << across;
            right[y] = row >> 1 >> (63 - across);
        }
        merge({key.row + below, key.column}, left);
        merge({key.row + below, key.column + 1}, right);
    }
}

void CellSet::add(const CellSet& other) {
    for (const auto& [key, block] : other.blocks_) merge(key, block);
}

void CellSet::remove(const CellSet& other) {
    for (const auto& [key, block] : other.blocks_) {
        const auto found = blocks_.find(key);
        if (found == blocks_.end()) continue;
        for (int y = 0; y < 64; ++y) found->second[y] &= ~block[y];
        if (occupiedColumns(found->second) == 0) blocks_.erase(found);
    }
}

CellSet CellSet::moved(Point by) const {
    CellSet result;
    for (const auto& [key, block] : blocks_) result.addBlock(key.corner() + by, block);
    return result;
}

CellSet CellSet::clipped(const Rect& region) const {
    CellSet result;
    const Rect reachable = region & kEverywhere.grown(kMaxCoord * 2);
    for (auto next = blocks_.lower_bound(Key::of(reachable.corner())); next != blocks_.end(); ++next) {
        const Rect kept = reachable.moved(-next->first.corner());
        if (kept.bottom <= 0) break;
        const std::uint64_t columns = bitRange(kept.left, kept.right);
        if (columns == 0) continue;
        Block part{};
        for (Coord y = std::max<Coord>(kept.top, 0); y < std::min<Coord>(kept.bottom, 64); ++y) {
            part[y] = next->second[y] & columns;
        }
        result.merge(next->first, part);
    }
    return result;
}

CellSet CellSet::within(const CellSet& other) const {
    CellSet result;
    for (const auto& [key, block] : blocks_) {
        const Block* others = other.find(key);
        if (others == nullptr) continue;
        Block both{};
        for (int y = 0; y < 64; ++y) both[y] = block[y] & (*others)[y];
        result.merge(key, both);
    }
    return result;
}

CellSet CellSet::transformed(Transform transform) const {
    CellSet result;
    for (const auto& [key, block] : blocks_) {
        const Point first = vida::transformed(Point{}, transform);
        const Point last = vida::transformed(Point{63, 63}, transform);
        const Point corner{std::min(first.x, last.x), std::min(first.y, last.y)};
        Block turned{};
        for (int y = 0; y < 64; ++y) {
            for (std::uint64_t bits = block[y]; bits != 0; bits &= bits - 1) {
                const Point cell = vida::transformed(Point{std::countr_zero(bits), y}, transform) - corner;
                turned[cell.y] |= 1ULL << cell.x;
            }
        }
        result.addBlock(vida::transformed(key.corner(), transform) + corner, turned);
    }
    return result;
}

Point transformed(Point cell, Transform transform) {
    switch (transform) {
        case Transform::RotateClockwise:
            return {-cell.y, cell.x};
        case Transform::RotateAnticlockwise:
            return {cell.y, -cell.x};
        case Transform::FlipLeftRight:
            return {-cell.x, cell.y};
        case Transform::Transpose:
            return {cell.y, cell.x};
        default:
            return {cell.x, -cell.y};
    }
}

}  // namespace vida
