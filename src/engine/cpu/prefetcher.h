#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/geometry.h"

namespace vida {

/// Brings blocks of rows into the second-level cache, a few lines at a time between other work. Asked for all
/// at once, they would fill the core's queue of misses and stall it as loads do.
class Prefetcher {
public:
    /// `stride` is the bytes from a row to the next.
    explicit Prefetcher(std::ptrdiff_t stride) : stride_(stride) {}

    /// Blocks narrower than a line are left out. Most are margins, or parts of a small pattern or board.
    void add(const std::uint8_t* first, int rowBytes, int rows) {
        if (rowBytes < kLineBytes || rows <= 0) return;
        blocks_.push_back({first, rowBytes, rows});
    }

    /// The blocks added will be fetched within that many calls of `fetchSome`.
    void spreadOver(int calls) {
        int rows = 0;
        for (const Block& block : blocks_) rows += block.rows;
        rowsAtOnce_ = ceilDiv(rows, calls);
    }

    void fetchSome() {
        for (int done = 0; done < rowsAtOnce_ && !blocks_.empty(); ++done) {
            Block& block = blocks_.back();
            for (int i = 0; i < block.rowBytes; i += kLineBytes) fetch(block.row + i);
            fetch(block.row + block.rowBytes - 1);
            block.row += stride_;
            if (--block.rows == 0) blocks_.pop_back();
        }
    }

    void clear() { blocks_.clear(); }

private:
    static constexpr int kLineBytes = 64;

    struct Block {
        const std::uint8_t* row;
        int rowBytes;
        int rows;
    };

    static void fetch(const std::uint8_t* byte) {
        constexpr int kSecondLevelCache = 2;
        __builtin_prefetch(byte, 0, kSecondLevelCache);
    }

    std::ptrdiff_t stride_;
    std::vector<Block> blocks_;
    int rowsAtOnce_ = 0;
};

}  // namespace vida
