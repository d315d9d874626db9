#include <cmath>

#include "core/numbers.h"
#include "core/state_grid.h"
#include "core/text.h"
#include "formats/npy.h"
#include "formats/npy_elements.h"
#include "formats/npy_header.h"

namespace vida {
namespace {

/// The array as the file has it: a line is a row, or in Fortran's order a column.
Rect linesOfArray(const NpyHeader& header, const DocumentBuilder& builder) {
    if (header.shape.size() != 2) {
        builder.fail("the array has the shape {}, but a pattern has two dimensions: (rows, columns)",
                     header.shapeText());
    }
    if (std::max(header.shape[0], header.shape[1]) > Topology::kMaxSide) {
        builder.fail("the array's shape {} passes the limit of {} cells for a side", header.shapeText(),
                     withCommas(Topology::kMaxSide));
    }
    const Coord rows = header.shape[0].get_si();
    const Coord columns = header.shape[1].get_si();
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
        : input_(input),
          header_(header),
          builder_(builder),
          elements_(NpyElements::ofType(header.type, builder)),
          lines_(linesOfArray(header, builder)),
          highest_(static_cast<State>(builder.rule().states() - 1)) {}

    void read() {
        const Point size = turnedUpright({lines_.width(), lines_.height()});
        builder_.placePicture(size.x, size.y);
        builder_.allowPieces();
        forEachByteBand(lines_, [&](const Rect& band) {
            readStates(band);
            addCells(band);
        });
        if (!input_.peek().empty()) {
            builder_.fail("there is more data after the array of the shape {}; a file must hold just one",
                          header_.shapeText());
        }
    }

private:
    /// Transposing is its own inverse, so this also goes from a cell to a line.
    [[nodiscard]] Point turnedUpright(Point place) const {
        return header_.isColumnMajor ? transformed(place, Transform::Transpose) : place;
    }

    /// In NumPy's notation, which counts from 0.
    [[nodiscard]] std::string nameOfElement(const Rect& band, std::size_t index) const {
        const Point cell = turnedUpright(band.corner() + Point{index % band.width(), index / band.width()});
        return fmt::format("row {}, column {}", cell.y, cell.x);
    }

    void readStates(const Rect& band) {
        states_.resize(band.size().area());
        for (std::size_t done = 0; done < states_.size();) {
            const std::string_view bytes = input_.peek(elements_.bytesEach);
            const std::size_t count = std::min(bytes.size() / elements_.bytesEach, states_.size() - done);
            if (count == 0) {
                builder_.fail("the array of the shape {} is cut short at {}", header_.shapeText(),
                              nameOfElement(band, done));
            }
            if (!elements_.convert(bytes.data(), highest_, std::span(states_).subspan(done, count)))
                failOnFirstWrong(bytes.data(), band, done);
            input_.skip(count * elements_.bytesEach);
            done += count;
        }
    }

    /// `element` is at that index of the band. It is wrong, or else a later one is.
    [[noreturn]] void failOnFirstWrong(const char* element, const Rect& band, std::size_t index) const {
        for (std::array<State, 1> state{}; elements_.convert(element, highest_, state); ++index)
            element += elements_.bytesEach;
        const auto [text, number] = elements_.describe(element);
        const std::string place = nameOfElement(band, index);
        if (std::isnan(number)) builder_.fail("{} is NaN, which is no state", place);
        if (number < 0) builder_.fail("{} is {}, but a state cannot be negative", place, text);
        if (!std::isfinite(number) || number != std::floor(number))
            builder_.fail("{} is {}, but a state is a whole number; save a comparison such as array > 0.5",
                          place, text);
        builder_.fail(
            "{} has state {}, but the rule {} has only {} states; give another --rule, or save array != 0",
            place, text, inQuotes(builder_.rule().name()), builder_.rule().states());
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

    Input& input_;
    const NpyHeader& header_;
    DocumentBuilder& builder_;
    NpyElements elements_;
    Rect lines_;
    State highest_;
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
