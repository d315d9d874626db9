#include "core/numbers.h"
#include "core/state_grid.h"
#include "formats/npy.h"
#include "formats/npy_states.h"

namespace vida {
namespace {

/// The array as the file has it: a line is a row, or in Fortran's order a column.
Rect linesOfArray(const NpyHeader& header, const DocumentBuilder& builder) {
    if (header.shape.size() != 2) {
        builder.fail(
            "the array has the shape {}, but a pattern has two dimensions, (rows, columns), or three, (z, y, x)",
            header.shapeText());
    }
    if (std::max(header.shape[0], header.shape[1]) > Topology::kMaxSide) {
        builder.fail("the array's shape {} passes the limit of {} cells for a side", header.shapeText(),
                     withCommas(Topology::kMaxSide));
    }
    const Coord rows = header.shape[0].toInt64();
    const Coord columns = header.shape[1].toInt64();
    const Rect lines = header.isColumnMajor ? Rect{0, 0, rows, columns} : Rect{0, 0, columns, rows};

    constexpr double kCellsPerByte = 8;
    const auto memory = static_cast<double>(builder.limits().memory);
    if (lines.area() / kCellsPerByte > memory) {
        throw TooLarge(
            "{}: an array of the shape {} needs {} at a bit a cell, more than the {} of memory that reading may use",
            builder.place(), header.shapeText(), formatBytes(lines.area() / kCellsPerByte),
            formatBytes(memory));
    }
    return lines;
}

/// Reads the elements a band of lines at a time. Its points are (place in a line, line).
class NpyArrayReader {
public:
    NpyArrayReader(Input& input, const NpyHeader& header, DocumentBuilder& builder)
        : header_(header),
          builder_(builder),
          elements_(
              input, header, builder, [&builder] { return builder.rule().name(); }, builder.rule().states()),
          lines_(linesOfArray(header, builder)) {}

    void read() {
        const Point size = turnedUpright({lines_.width(), lines_.height()});
        builder_.placePicture(size.x, size.y);
        builder_.allowPieces();
        forEachByteBand(lines_, [&](const Rect& band) {
            states_.resize(band.size().area());
            elements_.read(states_);
            addCells(band);
        });
        elements_.finish();
    }

private:
    /// Transposing is its own inverse, so this also goes from a cell to a line.
    [[nodiscard]] Point turnedUpright(Point place) const {
        return header_.isColumnMajor ? transformed(place, Transform::Transpose) : place;
    }

    void addCells(const Rect& band) {
        // The cells of a thin band take far more than its bytes, so the builder counts them in slices.
        constexpr Coord kSliceWidth = 1 << 13;
        const auto stride = static_cast<std::size_t>(band.width());
        const Point origin = turnedUpright(builder_.origin());
        for (Coord left = band.left; left < band.right; left += kSliceWidth) {
            const Rect slice = Rect{left, band.top, left + kSliceWidth, band.bottom} & band;
            const auto states = std::span(states_).subspan(static_cast<std::size_t>(left - band.left));
            Pattern cells = patternOfStates(slice.moved(origin), states, stride);
            if (header_.isColumnMajor) cells = cells.transformed(Transform::Transpose);
            builder_.addCells(cells);
        }
    }

    const NpyHeader& header_;
    DocumentBuilder& builder_;
    NpyStateReader elements_;
    Rect lines_;
    std::vector<State> states_;  ///< of one band
};

}  // namespace

bool isNpy(std::string_view start) {
    return start.starts_with(kNpySignature) || (!start.empty() && kNpySignature.starts_with(start));
}

void readNpy(Input& input, DocumentBuilder& builder) {
    const NpyHeader header = readNpyHeader(input, builder);
    builder.settleRule();
    NpyArrayReader(input, header, builder).read();
}

}  // namespace vida
