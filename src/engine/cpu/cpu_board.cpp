// A bounded board on the CPU: plain rows of bits. A pass cuts it into windows, copies eight windows with
// their margins into a Sheet, steps that, and copies the middles to the other copy of the board.
#include <cstring>

#include "core/memory.h"
#include "core/parallel.h"
#include "engine/cpu/cpu_engine.h"

namespace vida {
namespace {

constexpr int kDeepestPass = 16;

class CpuBoard final : public CpuEngine {
public:
    CpuBoard(const Universe& universe, const CpuSettings& settings)
        : CpuEngine(universe, settings),
          width_(topology().x.size),
          height_(topology().y.size),
          wordsPerRow_(ceilDiv<std::int64_t>(width_, 64)) {
        const double bytes = 16.0 * static_cast<double>(wordsPerRow_) * static_cast<double>(height_);
        checkBoardFits(topology(), bytes, settings.memory, "memory");
        constexpr std::int64_t kSlack = Sheet::kMostRowBytes / 8;  // a copy may read past the last row
        front_.grow(wordsPerRow_ * height_ + kSlack);
        back_.grow(front_.size());
    }

    [[nodiscard]] std::uint64_t memoryUsed() const override { return 16 * front_.size(); }

private:
    /// How a pass cuts up the board. A part is eight windows, one above the other.
    struct Cut {
        int rowBytes = 0;
        int marginBytes = 0;
        int rows = 0;  ///< of a window, without its margins
        std::int64_t partsAcross = 0;

        [[nodiscard]] int keptBytes() const { return rowBytes - 2 * marginBytes; }
    };

    std::vector<Patch> patches(const Rect& region, Access /*access*/) override {
        std::vector<Patch> bands;
        for (Coord top = region.top & -Patch::kRows; top < region.bottom; top += Patch::kRows) {
            bands.push_back({{0, top, width_, std::min<Coord>(top + Patch::kRows, height_)},
                             &front_[top * wordsPerRow_],
                             static_cast<std::size_t>(wordsPerRow_)});
        }
        return bands;
    }

    [[nodiscard]] std::uint64_t wordFrom(Point cell) const override {
        return front_[cell.y * wordsPerRow_ + (cell.x >> 6)] >> (cell.x & 63);
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = topology().hasMirroredEdges()
                              ? 1
                              : static_cast<int>(std::min<std::uint64_t>(wanted, kDeepestPass));
        const std::int64_t bytesAcross = ceilDiv<std::int64_t>(width_, 8);
        cut_.marginBytes = ceilDiv(depth, 8);
        cut_.rowBytes = bytesAcross + 2 * cut_.marginBytes <= Sheet::leastRowBytes() ? Sheet::leastRowBytes()
                                                                                     : Sheet::kMostRowBytes;
        cut_.partsAcross = ceilDiv<std::int64_t>(bytesAcross, cut_.keptBytes());
        // Taller windows waste less on margins; shorter ones are kinder to the caches.
        const std::int64_t tallest = std::max(32, 16 * depth);
        const std::int64_t partsDown = ceilDiv(height_, Sheet::kLayers * tallest);
        cut_.rows = static_cast<int>(2 * ceilDiv(height_, 2 * Sheet::kLayers * partsDown));
        return {
            depth, isOdd(generation_),
            static_cast<std::size_t>(
                cut_.partsAcross * ceilDiv<std::int64_t>(height_, std::int64_t{Sheet::kLayers} * cut_.rows)),
            8.0 * cut_.rowBytes * cut_.rows * Sheet::kLayers};
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        parallelFor(count, settings_.threads,
                    [&](std::size_t i) { runPart(pass, static_cast<std::int64_t>(first + i)); });
    }

    void endPass(const Pass& /*pass*/) override { std::swap(front_, back_); }

    void runPart(const Pass& pass, std::int64_t part) const {
        thread_local Sheet sheet;
        const int sheetRows = cut_.rows + 2 * pass.depth;
        sheet.reshape(cut_.rowBytes, sheetRows);
        const std::int64_t firstByte = part % cut_.partsAcross * cut_.keptBytes();
        const std::int64_t top = part / cut_.partsAcross * Sheet::kLayers * cut_.rows;

        std::vector<Sheet::Wall> walls;
        for (int layer = 0; layer < Sheet::kLayers; ++layer) {
            const Rect window =
                Rect::at({8 * (firstByte - cut_.marginBytes), top + layer * cut_.rows - pass.depth},
                         8 * cut_.rowBytes, sheetRows);
            gather(window, pass.depth, sheet.row(layer, 0));
            if (topology().hasDeadEdges() && pass.depth > 1) addWalls(window, layer, walls);
        }
        sheet.step(rule_, pass.depth, pass.oddGeneration, walls);
        for (int layer = 0; layer < Sheet::kLayers; ++layer) {
            scatter(sheet.row(layer, pass.depth) + cut_.marginBytes, firstByte,
                    top + std::int64_t{layer} * cut_.rows);
        }
    }

    [[nodiscard]] std::uint8_t* bytesOf(const PagedArray<std::uint64_t>& copy, std::int64_t y) const {
        return reinterpret_cast<std::uint8_t*>(&copy[y * wordsPerRow_]);
    }

    void gather(const Rect& window, int depth, std::uint8_t* to) const {
        const auto left = static_cast<std::int64_t>(window.left / 8);
        const auto bottom = std::min(static_cast<std::int64_t>(window.bottom), height_ + depth);
        // The bytes that hold cells which matter, and among them those that lie wholly on the board.
        const std::int64_t end = std::min(left + cut_.rowBytes, ceilDiv<std::int64_t>(width_ + depth, 8));
        const std::int64_t plainStart = std::max<std::int64_t>(left, 0);
        const std::int64_t plainEnd = std::clamp(width_ / 8, plainStart, end);
        const std::ptrdiff_t rowBytes = cut_.rowBytes;
        for (auto y = static_cast<std::int64_t>(window.top); y < bottom; ++y, to += rowBytes) {
            if (y < 0 || y >= height_) {
                gatherAcrossEdges(left, end, y, to);
                continue;
            }
            const std::uint8_t* from = bytesOf(front_, y) + plainStart;
            __builtin_prefetch(from + 2 * rowBytes, 0, 1);  // for the next part
            for (std::ptrdiff_t i = 0; i < rowBytes; i += 32)
                std::memcpy(to + (plainStart - left) + i, from + i, 32);
            if (left < 0) gatherAcrossEdges(left, 0, y, to);
            if (plainEnd < end) gatherAcrossEdges(plainEnd, end, y, to + (plainEnd - left));
        }
    }

    void gatherAcrossEdges(std::int64_t firstByte, std::int64_t endByte, std::int64_t y,
                           std::uint8_t* to) const {
        const bool bytesWrap = topology() == Topology::board(width_, height_) && width_ % 8 == 0;
        if (bytesWrap) {  // the common case, made quick
            const auto wrapped = [](std::int64_t value, std::int64_t size) {
                while (value < 0) value += size;
                return value < size ? value : value % size;
            };
            const std::uint8_t* from = bytesOf(front_, wrapped(y, height_));
            for (std::int64_t byte = firstByte; byte < endByte; ++byte)
                *to++ = from[wrapped(byte, width_ / 8)];
            return;
        }
        for (std::int64_t byte = firstByte; byte < endByte; byte += 8, to += 8) {
            const std::int64_t count = std::min<std::int64_t>(8, endByte - byte);
            const std::uint64_t cells = cellsSeenFrom({Coord{8} * byte, y}, static_cast<int>(8 * count));
            std::memcpy(to, &cells, count);
        }
    }

    /// Keeping the ring around the board dead is enough to shut out whatever grows beyond it.
    void addWalls(const Rect& window, int layer, std::vector<Sheet::Wall>& walls) const {
        for (const Rect& side : {Rect{-1, -1, 0, height_ + 1}, Rect{width_, -1, width_ + 1, height_ + 1},
                                 Rect{0, -1, width_, 0}, Rect{0, height_, width_, height_ + 1}}) {
            if (!side.overlaps(window)) continue;
            const Rect wall = (side & window).moved(-window.corner());
            walls.push_back({layer, static_cast<int>(wall.left), static_cast<int>(wall.top),
                             static_cast<int>(wall.right), static_cast<int>(wall.bottom)});
        }
    }

    void scatter(const std::uint8_t* from, std::int64_t firstByte, std::int64_t top) const {
        const std::int64_t count =
            std::min<std::int64_t>(cut_.keptBytes(), ceilDiv<std::int64_t>(width_, 8) - firstByte);
        const auto lastMask = static_cast<std::uint8_t>(bitRange(0, width_ - 8 * (firstByte + count - 1)));
        const std::int64_t bottom = std::min(top + cut_.rows, height_);
        const std::ptrdiff_t rowBytes = cut_.rowBytes;
        for (std::int64_t y = top; y < bottom; ++y, from += rowBytes) {
            std::uint8_t* to = bytesOf(back_, y) + firstByte;
            __builtin_prefetch(to + 2 * rowBytes, 1, 1);
            std::memcpy(to, from, count);
            if (lastMask != 0xFF) to[count - 1] &= lastMask;
        }
    }

    std::int64_t width_;
    std::int64_t height_;
    std::int64_t wordsPerRow_;
    PagedArray<std::uint64_t> front_;
    PagedArray<std::uint64_t> back_;
    Cut cut_;
};

}  // namespace

std::unique_ptr<Engine> makeCpuBoard(const Universe& universe, const CpuSettings& settings) {
    return std::make_unique<CpuBoard>(universe, settings);
}

}  // namespace vida
