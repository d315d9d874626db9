#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/soup.h"

namespace vida {

/// One of the sixteen symmetries of the square grid, by Catagolue's names. The last digit counts the cells
/// that touch the centre or the mirror. As in apgsearch, the mirror of D2_+ is horizontal, and C2_2 and
/// D4_+2 have an even width and an odd height.
///
/// A `frame` says where it lies: its centre is the middle of largestIn(frame).
class Symmetry {
public:
    /// Where the centre is, in half cells: (0, 0) is the top left corner of cell (0, 0), and (1, 1) its
    /// middle.
    struct Centre {
        Point halves;
    };

    /// C1, which is no symmetry.
    Symmetry() = default;

    /// C1 comes first.
    [[nodiscard]] static std::span<const Symmetry> all();
    /// With commas between them.
    [[nodiscard]] static std::string allNames();
    /// In any case. Throws InputError.
    [[nodiscard]] static Symmetry parse(std::string_view name);

    /// Its place in all().
    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] std::string_view name() const;
    /// A few words, such as "half turn about a corner".
    [[nodiscard]] std::string_view description() const;
    [[nodiscard]] bool isNone() const { return index_ == 0; }

    /// The largest rectangle in the middle of `frame` that it maps onto itself. A side of the wrong parity
    /// loses one cell, so a side of 1 may leave nothing.
    [[nodiscard]] Rect largestIn(const Rect& frame) const;
    [[nodiscard]] Centre centreIn(const Rect& frame) const;
    /// The direction of each mirror through the centre: (1, 0), (0, 1), (1, 1) or (1, -1).
    [[nodiscard]] std::vector<Point> mirrors() const;

    /// The cells together with all their images, which may lie outside `frame`. All are in state 1.
    [[nodiscard]] Pattern images(const Pattern& cells, const Rect& frame) const;

    /// What `part` holds of the symmetric soup that fills largestIn(frame). A cell and its images all take
    /// the value that `soup` has at one of them. Users' seeds depend on which one that is.
    [[nodiscard]] Pattern soupIn(const Soup& soup, const Rect& frame, const Rect& part) const;

    bool operator==(const Symmetry&) const = default;

private:
    explicit Symmetry(std::size_t index) : index_(index) {}

    std::size_t index_ = 0;
};

}  // namespace vida
