// A bounded board on the CPU: plain rows of bits. A pass cuts it into windows, copies eight windows with
// their margins into a StepBuffer, steps that, and copies the middles to the other copy of the board.
#include <cstring>

#include "engine/cpu/cpu_engine.h"
#include "engine/cpu/single_step.h"
#include "platform/memory.h"
#include "platform/parallel.h"

namespace vida {
namespace {

constexpr int kDeepestPass = 16;

/// Long rows take an odd number of cache lines, so that a column of them spreads over the cache's sets.
std::int64_t wordsPerRowFor(std::int64_t width) {
    const auto words = ceilDiv<std::int64_t>(width, 64);
    return words < 64 ? words : (ceilDiv<std::int64_t>(words, 8) | 1) * 8;
}

class CpuBoard final : public CpuEngine {
public:
    CpuBoard(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : CpuEngine(ruleAndGrid, settings),
          width_(topology().x.size),
          height_(topology().y.size),
          wordsPerRow_(wordsPerRowFor(width_)),
          plainRowsPerPart_(2 * ceilDiv<std::int64_t>(4096, wordsPerRow_)) {
        const double bytes = 16.0 * static_cast<double>(wordsPerRow_) * static_cast<double>(height_);
        checkBoardFits(topology(), bytes, settings.memory, "memory");
        constexpr std::int64_t kSlack = StepBuffer::kMostRowBytes / 8;  // a copy may read past the last row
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

    std::vector<CpuRegion> regionsIn(const Rect& area, Access /*access*/) override {
        std::vector<CpuRegion> bands;
        for (Coord top = area.top & -CpuRegion::kRows; top < area.bottom; top += CpuRegion::kRows) {
            bands.push_back({{0, top, width_, std::min<Coord>(top + CpuRegion::kRows, height_)},
                             &front_[top * wordsPerRow_],
                             static_cast<std::size_t>(wordsPerRow_)});
        }
        return bands;
    }

    [[nodiscard]] std::uint64_t wordFrom(Point cell) const override {
        return front_[cell.y * wordsPerRow_ + (cell.x >> 6)] >> (cell.x & 63);
    }

    [[nodiscard]] bool stepsInPlace(int depth) const {
        return depth == 1 && rule_.schedule(false) == nullptr &&
               (topology().isPlainTorus() || topology().hasDeadEdges());
    }

    Pass beginPass(std::uint64_t wanted) override {
        constexpr std::uint64_t kLeastToRepayCopying = 4;
        if (wanted < kLeastToRepayCopying && stepsInPlace(1)) {
            return {1, false, static_cast<std::size_t>(ceilDiv(height_, plainRowsPerPart_)),
                    64.0 * static_cast<double>(wordsPerRow_ * plainRowsPerPart_)};
        }
        const int depth = topology().hasMirroredEdges()
                              ? 1
                              : static_cast<int>(std::min<std::uint64_t>(wanted, kDeepestPass));
        const std::int64_t bytesAcross = ceilDiv<std::int64_t>(width_, 8);
        cut_.marginBytes = ceilDiv(depth, 8);
        cut_.rowBytes = bytesAcross + 2 * cut_.marginBytes <= StepBuffer::leastRowBytes()
                            ? StepBuffer::leastRowBytes()
                            : StepBuffer::kMostRowBytes;
        cut_.partsAcross = ceilDiv<std::int64_t>(bytesAcross, cut_.keptBytes());
        // Taller windows waste less on margins; shorter ones are kinder to the caches.
        const std::int64_t tallest = std::max(32, 16 * depth);
        const std::int64_t partsDown = ceilDiv(height_, StepBuffer::kLayers * tallest);
        cut_.rows = static_cast<int>(2 * ceilDiv(height_, 2 * StepBuffer::kLayers * partsDown));
        return {depth, isOdd(generation_),
                static_cast<std::size_t>(
                    cut_.partsAcross *
                    ceilDiv<std::int64_t>(height_, std::int64_t{StepBuffer::kLayers} * cut_.rows)),
                8.0 * cut_.rowBytes * cut_.rows * StepBuffer::kLayers};
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        parallelFor(count, settings_.threads,
                    [&](std::size_t i) { runPart(pass, static_cast<std::int64_t>(first + i)); });
    }

    void endPass(const Pass& /*pass*/) override { std::swap(front_, back_); }

    void runPart(const Pass& pass, std::int64_t part) const {
        if (stepsInPlace(pass.depth)) {
            return stepOnce(
                {front_.data(), back_.data(), width_, height_, wordsPerRow_, topology().isPlainTorus()},
                part * plainRowsPerPart_, std::min((part + 1) * plainRowsPerPart_, height_));
        }
        thread_local StepBuffer buffer;
        const int bufferRows = cut_.rows + 2 * pass.depth;
        buffer.reshape(cut_.rowBytes, bufferRows);
        const std::int64_t firstByte = part % cut_.partsAcross * cut_.keptBytes();
        const std::int64_t top = part / cut_.partsAcross * StepBuffer::kLayers * cut_.rows;

        std::vector<StepBuffer::Wall> walls;
        for (int layer = 0; layer < StepBuffer::kLayers; ++layer) {
            const Rect window =
                Rect::at({8 * (firstByte - cut_.marginBytes), top + layer * cut_.rows - pass.depth},
                         8 * cut_.rowBytes, bufferRows);
            gather(window, pass.depth, buffer.row(layer, 0));
            if (topology().hasDeadEdges() && pass.depth > 1) addWalls(window, layer, walls);
        }
        buffer.step(rule_, pass.depth, pass.oddGeneration, walls);
        for (int layer = 0; layer < StepBuffer::kLayers; ++layer) {
            scatter(buffer.row(layer, pass.depth) + cut_.marginBytes, firstByte,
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
        // Copies of the members, which a store of bytes would make the compiler read again.
        const std::uint8_t* first = bytesOf(front_, 0) + plainStart;
        const std::int64_t stride = 8 * wordsPerRow_;
        const std::int64_t height = height_;
        for (auto y = static_cast<std::int64_t>(window.top); y < bottom; ++y, to += rowBytes) {
            if (y < 0 || y >= height) {
                gatherAcrossEdges(left, end, y, to);
                continue;
            }
            const std::uint8_t* from = first + y * stride;
            __builtin_prefetch(from + 2 * rowBytes, 0, 2);  // for the next part
            // A constant length makes the copy a few vector moves rather than a call.
            if (rowBytes == StepBuffer::kMostRowBytes) {
                std::memcpy(to + (plainStart - left), from, StepBuffer::kMostRowBytes);
            } else {
                std::memcpy(to + (plainStart - left), from, StepBuffer::kMostRowBytes / 2);
            }
            if (left < 0) gatherAcrossEdges(left, 0, y, to);
            if (plainEnd < end) gatherAcrossEdges(plainEnd, end, y, to + (plainEnd - left));
        }
    }

    void gatherAcrossEdges(std::int64_t firstByte, std::int64_t endByte, std::int64_t y,
                           std::uint8_t* to) const {
        if (wrapsByBytes_) {
            const std::int64_t across = width_ / 8;
            while (y < 0) y += height_;
            const std::uint8_t* from = bytesOf(front_, y < height_ ? y : y % height_);
            std::int64_t source = firstByte;
            while (source < 0) source += across;
            while (source >= across) source -= across;
            for (std::int64_t count = endByte - firstByte; count > 0; --count) {
                *to++ = from[source];
                if (++source == across) source = 0;
            }
            return;
        }
        for (std::int64_t byte = firstByte; byte < endByte; byte += 8, to += 8) {
            const std::int64_t count = std::min<std::int64_t>(8, endByte - byte);
            const std::uint64_t cells = cellsSeenFrom({Coord{8} * byte, y}, static_cast<int>(8 * count));
            std::memcpy(to, &cells, count);
        }
    }

    /// Keeping the ring around the board dead is enough to shut out whatever grows beyond it.
    void addWalls(const Rect& window, int layer, std::vector<StepBuffer::Wall>& walls) const {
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
        const std::int64_t stride = 8 * wordsPerRow_;
        std::uint8_t* const first = bytesOf(back_, 0) + firstByte;
        for (std::int64_t y = top; y < bottom; ++y, from += rowBytes) {
            std::uint8_t* to = first + y * stride;
            __builtin_prefetch(to + 2 * rowBytes, 1, 2);
            if (count >= 32) {  // two copies of a fixed size are quicker than a call
                std::memcpy(to, from, 32);
                std::memcpy(to + count - 32, from + count - 32, 32);
            } else {
                std::memcpy(to, from, count);
            }
            if (lastMask != 0xFF) to[count - 1] &= lastMask;
        }
    }

    std::int64_t width_;
    std::int64_t height_;
    std::int64_t wordsPerRow_;
    std::int64_t plainRowsPerPart_;
    PagedArray<std::uint64_t> front_;
    PagedArray<std::uint64_t> back_;
    bool wrapsByBytes_ = topology().isPlainTorus() && width_ % 8 == 0;  ///< the common case, made quick
    Cut cut_;
};

}  // namespace

std::unique_ptr<Engine> makeCpuBoard(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return std::make_unique<CpuBoard>(ruleAndGrid, settings);
}

}  // namespace vida
