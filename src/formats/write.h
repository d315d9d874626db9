#pragma once

#include <filesystem>
#include <functional>

#include "formats/document.h"
#include "formats/output.h"

namespace vida {

/// The cells that a writer writes. It asks for them in bands, so a huge board is never copied whole.
class CellSource {
public:
    virtual ~CellSource() = default;

    /// Of the live cells.
    [[nodiscard]] virtual Rect bounds() const = 0;
    [[nodiscard]] virtual Pattern read(const Rect& region) const = 0;

    /// In the order of reading.
    virtual void forEachRun(const std::function<void(const Run&)>& visit) const = 0;
    [[nodiscard]] virtual Quadtree tree() const = 0;
};

/// The pattern must outlive this.
class PatternSource final : public CellSource {
public:
    explicit PatternSource(const Pattern& pattern) : pattern_(pattern) {}

    [[nodiscard]] Rect bounds() const override { return pattern_.bounds(); }
    [[nodiscard]] Pattern read(const Rect& region) const override { return pattern_.clipped(region); }
    void forEachRun(const std::function<void(const Run&)>& visit) const override {
        pattern_.forEachRun(visit);
    }
    [[nodiscard]] Quadtree tree() const override { return Quadtree(pattern_); }

private:
    const Pattern& pattern_;
};

/// Cuts a region into bands of whole rows, of some megabytes each, from the top.
void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visit);

/// Throws InputError if a format that spells out dead cells would be absurdly large for `region`.
void checkDrawable(const Rect& region);

/// Throws InputError unless the name ends in an extension that saveDocument() knows.
void checkPatternExtension(const std::filesystem::path& path);

/// Replaces the file, once the new one is whole, in the format that its extension names. Returns what
/// that format could not hold.
[[nodiscard]] Notices saveDocument(const std::filesystem::path& path, const Description& description,
                                   const CellSource& cells);

[[nodiscard]] std::string toRle(const Description& description, const Pattern& pattern);

}  // namespace vida
