#include "engine/cpu/single_step.h"

#include <vector>

#include "core/pattern.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/single_step.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

HWY_FLATTEN void stepPlainRows(const PlainBoard& board, std::int64_t top, std::int64_t bottom) {
    constexpr std::int64_t kLanes = kVectorBytes / 8;
    const std::int64_t last = (board.width - 1) / 64;
    const int lastBit = static_cast<int>((board.width - 1) % 64);
    const std::uint64_t wrap = board.wraps ? 1 : 0;
    // A dead row to read beyond an edge, and a spare one to write below an odd height.
    std::vector<std::uint64_t> spare(top == 0 || bottom + 1 >= board.height ? 2 * board.wordsPerRow : 0);
    const auto rowAt = [&](std::int64_t y) {
        if (y >= 0 && y < board.height) return board.current + y * board.wordsPerRow;
        return board.wraps ? board.current + (y + board.height) % board.height * board.wordsPerRow
                           : spare.data();
    };

    for (std::int64_t y = top; y < bottom; y += 2) {
        const std::array rows{rowAt(y - 1), rowAt(y), rowAt(y + 1), rowAt(y + 2)};
        const std::array out{board.next + y * board.wordsPerRow,
                             y + 1 < board.height ? board.next + (y + 1) * board.wordsPerRow
                                                  : spare.data() + board.wordsPerRow};
        const auto stepWord = [&](std::int64_t i) HWY_ATTR {
            const auto sum = [&](const std::uint64_t* row) HWY_ATTR {
                const std::uint64_t before = i > 0 ? row[i - 1] >> 63 : row[last] >> lastBit & wrap;
                const std::uint64_t after = i < last ? row[i + 1] << 63 : (row[0] & wrap) << lastBit;
                return sumRow(row[i] << 1 | before, row[i], row[i] >> 1 | after);
            };
            const auto stepped = nextInLife(sum(rows[0]), sum(rows[1]), sum(rows[2]), sum(rows[3]));
            for (const int k : {0, 1}) out[k][i] = stepped[k] & (i < last ? ~0ULL : ~0ULL >> (63 - lastBit));
        };
        stepWord(0);
        // The last vector overlaps the one before it, rather than leave a remainder.
        for (std::int64_t start = 1; start < last && last > kLanes; start += kLanes) {
            const std::int64_t i = std::min(start, last - kLanes);
            const auto sum = [&](const std::uint64_t* row) HWY_ATTR {
                const Bits cells = load(row + i);
                return sumRow(hn::ShiftLeft<1>(cells) | hn::ShiftRight<63>(load(row + i - 1)), cells,
                              hn::ShiftRight<1>(cells) | hn::ShiftLeft<63>(load(row + i + 1)));
            };
            const auto stepped = nextInLife(sum(rows[0]), sum(rows[1]), sum(rows[2]), sum(rows[3]));
            for (const int k : {0, 1}) store(stepped[k], out[k] + i);
        }
        for (std::int64_t i = last > kLanes ? last : 1; i <= last; ++i) stepWord(i);
    }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(stepPlainRows);

void stepOnce(const PlainBoard& board, std::int64_t top, std::int64_t bottom) {
    HWY_DYNAMIC_DISPATCH(stepPlainRows)(board, top, bottom);
}

}  // namespace vida
#endif
