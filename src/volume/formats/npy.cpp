#include "volume/formats/npy.h"

#include "core/numbers.h"
#include "formats/npy_states.h"
#include "volume/cells.h"

namespace vida {
namespace {

Int3 sizeOfNpyVolume(const NpyHeader& header, const DocumentBuilder& builder) {
    const auto [shortest, longest] = std::ranges::minmax_element(header.shape);
    if (*shortest == 0)
        builder.fail("an array of the shape {} has no cells, and cannot be a box", header.shapeText());
    if (*longest > Space::kMaxSide) {
        builder.fail("the array's shape {} passes the limit of {} cells for a side", header.shapeText(),
                     withCommas(Space::kMaxSide));
    }
    return {header.shape[2].toInt64(), header.shape[1].toInt64(), header.shape[0].toInt64()};
}

class NpyVolumeReader final : public VolumeReader {
public:
    NpyVolumeReader(Input input, const VolumeRule& rule, const Limits& limits)
        : input_(std::move(input)),
          options_{.limits = limits},
          builder_(input_.name(), options_),
          array_(readNpyHeader(input_, builder_)),
          elements_(
              input_, array_, builder_, [rule] { return rule.name(); }, rule.states),
          header_{.rule = rule, .space = {sizeOfNpyVolume(array_, builder_)}} {
        header_.frame = header_.space.box();
    }

    [[nodiscard]] const VolumeHeader& header() const override { return header_; }

    void readCells(VolumeEngine& engine, Int3 corner) override {
        const Box place = Box::at(corner, header_.space.size);
        if (array_.isColumnMajor) {
            const int width = widthOfSlabs(engine);
            for (Box slab = place; slab.low.x < place.high.x; slab.low.x += width) {
                slab.high.x = std::min(slab.low.x + width, place.high.x);
                readSlab(engine, slab);
            }
        } else {
            readRows(engine, place);
        }
        elements_.finish();
    }

private:
    void readRows(VolumeEngine& engine, const Box& place) {
        std::vector<State> states(place.size().x);
        editRowsOf(engine, place, options_.limits, [&](int /*y*/, int /*z*/, RowWords row) {
            elements_.read(states);
            engine.layout().pack(row, place.low.x, states);
        });
    }

    /// In Fortran's order x runs slowest, so no row is whole before the end. Each slab of so many columns is
    /// gathered aside, and takes a pass over the engine's rows.
    [[nodiscard]] int widthOfSlabs(const VolumeEngine& engine) const {
        const Int3 size = header_.space.size;
        const RowLayout thinnest({1, size.y, size.z}, header_.rule.states);
        const auto bytesPerWord = static_cast<double>(thinnest.bytes());
        const double room = options_.limits.roomBeside(static_cast<double>(engine.memoryUsed()));
        if (bytesPerWord > room) {
            throw TooLarge(
                "{}: an array in Fortran's order needs {} of memory besides the cells; try a higher --memory, "
                "or save numpy.ascontiguousarray(array)",
                builder_.place(), formatBytes(bytesPerWord));
        }
        const auto words = static_cast<int>(std::clamp<double>(kWorkingRoom / bytesPerWord, 1, size.x));
        return words * RowLayout::kCellsPerWord;
    }

    void readSlab(VolumeEngine& engine, const Box& slab) {
        const RowLayout layout(slab.size(), header_.rule.states);
        std::vector<std::uint32_t> words(layout.bytes() / sizeof(std::uint32_t));
        const auto rowAt = [&](int y, int z) {
            return RowWords(words).subspan(layout.rowAt(y, z) * layout.wordsPerRow(), layout.wordsPerRow());
        };
        std::vector<State> alongZ(layout.size.z);
        for (int x = 0; x < layout.size.x; ++x) {
            for (int y = 0; y < layout.size.y; ++y) {
                elements_.read(alongZ);
                for (int z = 0; z < layout.size.z; ++z) {
                    if (alongZ[z] != 0) layout.fill(rowAt(y, z), x, 1, alongZ[z]);
                }
            }
        }
        std::vector<State> alongX(layout.size.x);
        editRowsOf(engine, slab, options_.limits, [&](int y, int z, RowWords row) {
            layout.unpack(rowAt(y - slab.low.y, z - slab.low.z), 0, alongX);
            engine.layout().pack(row, slab.low.x, alongX);
        });
    }

    Input input_;
    ReadOptions options_;
    DocumentBuilder builder_;  ///< only for errors
    NpyHeader array_;
    NpyStateReader elements_;
    VolumeHeader header_;
};

}  // namespace

std::unique_ptr<VolumeReader> openNpyVolume(Input input, const VolumeRule& rule, const Limits& limits) {
    return std::make_unique<NpyVolumeReader>(std::move(input), rule, limits);
}

std::string npyHeaderOfBox(Int3 size) {
    return npyHeaderBytes({.type = "|u1", .shape = {size.z, size.y, size.x}});
}

void writeNpyVolume(Output& output, VolumeEngine& engine, const Limits& limits) {
    output.write(npyHeaderOfBox(engine.space().size));
    std::vector<State> states(engine.space().size.x);
    forEachRowOf(engine, engine.space().box(), limits, [&](int /*y*/, int /*z*/, ConstRowWords row) {
        engine.layout().unpack(row, 0, states);
        output.write({reinterpret_cast<const char*>(states.data()), states.size()});
    });
}

}  // namespace vida
