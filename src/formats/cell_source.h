#pragma once

#include <functional>

#include "core/limits.h"
#include "formats/document.h"
#include "formats/output.h"

// What the writers of all formats share.
namespace vida {

using LevelVisitor = std::function<void(int)>;
using NodeVisitor = std::function<void(const Quadtree::Node&)>;

/// The cells that a writer writes. It asks for them in pieces, so a huge board is never copied whole.
class CellSource {
public:
    virtual ~CellSource() = default;

    /// The rectangle that is asked for, dead margins and all, if one is.
    [[nodiscard]] virtual std::optional<Rect> frame() const { return std::nullopt; }
    /// Of the cells that are not 0.
    [[nodiscard]] virtual Rect bounds() const = 0;
    [[nodiscard]] virtual Pattern read(const Rect& region) const = 0;

    /// In the order of reading.
    virtual void forEachRun(const std::function<void(const Run&)>& visit) const = 0;
    /// Tells `begin` the level of their Quadtree's root, or 0 if there are no cells. Then it visits the
    /// nodes, from number 1 to the root. Its leaves are of `leafLevel`, and must be able to hold the states.
    virtual void forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const = 0;

    /// Throws InputError if they are too many for any format but macrocell. forEachRun() checks by itself.
    virtual void checkCanSpellOut() const {}

    /// Throws InputError if their bounds are beyond their memory, at a byte a cell.
    virtual void checkFitsAsArray() const {}

    /// Whether a macrocell file of them could be opened again in the memory that they have now, or is the
    /// only kind that can hold them.
    [[nodiscard]] virtual bool suitsMacrocell() const { return true; }

    /// Called as the bytes go out. It stops the writing by throwing.
    virtual void poll() const {}
};

/// For CellSource::forEachNode().
void forEachNodeOf(const Quadtree& tree, int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit);

/// The pattern must outlive this.
class PatternSource final : public CellSource {
public:
    explicit PatternSource(const Pattern& pattern) : pattern_(pattern) {}

    [[nodiscard]] Rect bounds() const override { return pattern_.bounds(); }
    [[nodiscard]] Pattern read(const Rect& region) const override { return pattern_.clipped(region); }
    void forEachRun(const std::function<void(const Run&)>& visit) const override {
        pattern_.forEachRun(visit);
    }
    void forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const override {
        forEachNodeOf(Quadtree(pattern_), leafLevel, begin, visit);
    }

private:
    const Pattern& pattern_;
};

/// Cuts a region into bands of some megabytes each, in the order of reading. They are whole rows, unless
/// the rows are millions of cells long: then each is a part of one row, cut at a multiple of 64 cells.
void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visit);

/// The same, in bands of about a megabyte at a byte a cell, and never more than four.
void forEachByteBand(const Rect& region, const std::function<void(const Rect&)>& visit);

/// What a format that spells out dead cells holds: the cells' frame, else a bounded board, else their bounds.
[[nodiscard]] Rect drawnRegion(const Topology& topology, const CellSource& cells);

/// Throws InputError if a format that spells out dead cells would be absurdly large for `region`.
void checkDrawable(const Rect& region);

/// Throws TooLarge if `region` is beyond the memory, at a byte a cell. `advice` says what to try.
void checkFitsAsArray(const Rect& region, const Limits& limits, std::string_view advice);

}  // namespace vida
