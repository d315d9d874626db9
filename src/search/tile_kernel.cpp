// Tiles and their margins are laid end to end, and go through each generation together. A cell sees the next
// tile only from the outermost ring of its margin, which is spoiled in any case.
#include "search/tile_kernel.h"

#include <cstring>

#include "engine/cpu/vector_instructions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/tile_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

using Tile = TileGrid::Tile;

constexpr int kPlanes = TileGrid::kPlanes;
constexpr std::ptrdiff_t kWordsOfWindow = 8;  // a tile and its margins, in one plane
constexpr int kWordsOfVector = kVectorBytes / sizeof(std::uint32_t);
constexpr std::size_t kTilesAtOnce = 32;

/// The windows of some tiles, in planes as in a TileGrid.
struct Windows {
    static constexpr std::ptrdiff_t kPadding = 16;
    alignas(64)
        std::array<std::array<std::uint32_t, kTilesAtOnce * kWordsOfWindow + 2 * kPadding>, kPlanes> planes;

    [[nodiscard]] std::uint32_t* at(int plane, std::ptrdiff_t word) {
        return &planes[plane][kPadding + word];
    }
};

HWY_INLINE void gather(const TileGrid& grid, std::span<const Tile> tiles, Windows& windows) {
    const hn::CappedTag<std::uint32_t, kWordsOfWindow> tag;
    std::ptrdiff_t start = 0;
    for (const Tile tile : tiles) {
        for (int plane = 0; plane < kPlanes; ++plane) {
            const std::uint32_t* top =
                grid.words() + plane * TileGrid::kWordsOfPlane + tile * TileGrid::kWordsOfTile - 1;
            for (std::size_t i = 0; i < kWordsOfWindow; i += hn::Lanes(tag)) {
                const auto west =
                    hn::ShiftRight<TileGrid::kTileSide>(hn::LoadU(tag, top + i - TileGrid::kWordsOfColumn));
                const auto east =
                    hn::ShiftLeft<TileGrid::kTileSide>(hn::LoadU(tag, top + i + TileGrid::kWordsOfColumn));
                hn::Store(west | hn::LoadU(tag, top + i) | east, tag, windows.at(plane, start) + i);
            }
        }
        start += kWordsOfWindow;
    }
}

/// A vector from each plane is four rows in turn. The rows above and below those are a word along.
HWY_INLINE std::array<Bits, kPlanes + 2> rowsAt(Windows& windows, std::ptrdiff_t word) {
    return {load(windows.at(3, word - 1)), load(windows.at(0, word)), load(windows.at(1, word)),
            load(windows.at(2, word)),     load(windows.at(3, word)), load(windows.at(0, word + 1))};
}

HWY_INLINE void stepLife(Windows& from, Windows& to, std::ptrdiff_t words) {
    for (std::ptrdiff_t word = 0; word < words; word += kWordsOfVector) {
        const auto rows = rowsAt(from, word);
        Row<Bits> above = sumWithinWords(rows[0]);
        Row<Bits> upper = sumWithinWords(rows[1]);
#pragma GCC unroll 2
        for (int plane = 0; plane < kPlanes; plane += 2) {
            const Row<Bits> lower = sumWithinWords(rows[plane + 2]);
            const Row<Bits> below = sumWithinWords(rows[plane + 3]);
            const auto stepped = nextInLife(above, upper, lower, below);
            store(stepped[0], to.at(plane, word));
            store(stepped[1], to.at(plane + 1, word));
            above = lower;
            upper = below;
        }
    }
}

HWY_INLINE void stepByKernel(Windows& from, Windows& to, std::ptrdiff_t words, const ColumnKernel& kernel) {
    for (std::ptrdiff_t word = 0; word < words; word += kWordsOfVector) {
        auto cells = rowsAt(from, word);
        decltype(cells) west;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        decltype(cells) east;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        decltype(cells) next;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (std::size_t y = 0; y < cells.size(); ++y) {
            west[y] = hn::ShiftLeft<1>(cells[y]);
            east[y] = hn::ShiftRight<1>(cells[y]);
        }
        const auto bytesOf = [](auto& rows) { return reinterpret_cast<std::uint8_t*>(&rows[1]); };
        kernel({bytesOf(west), bytesOf(cells), bytesOf(east), bytesOf(next)}, kPlanes);
        for (int plane = 0; plane < kPlanes; ++plane) store(next[plane + 1], to.at(plane, word));
    }
}

/// Of the three columns of tiles, those that are within a margin of the cells, as in a TileReport.
HWY_INLINE unsigned columnsNear(std::uint32_t cells) {
    constexpr std::uint32_t kWestBorder = 0x000000F0;
    constexpr std::uint32_t kEastBorder = 0x0F000000;
    return ((cells & kWestBorder) != 0 ? 01 : 0) | (cells != 0 ? 010 : 0) |
           ((cells & kEastBorder) != 0 ? 0100 : 0);
}

/// The vectors that every processor has. Two of them, which overlap, hold a tile's words in one plane.
using FourWords = std::uint32_t __attribute__((vector_size(16)));

template <typename Words>
HWY_INLINE Words wordsAt(const std::uint32_t* first) {
    Words words{};
    std::memcpy(&words, first, sizeof(Words));
    return words;
}

HWY_INLINE TileReport writeBack(Windows& windows, std::ptrdiff_t start, const std::uint32_t* current,
                                std::uint32_t* next) {
    constexpr std::ptrdiff_t kLower = TileGrid::kWordsOfTile - 4;
    FourWords upperChanges{};
    FourWords lowerChanges{};
    std::size_t population = 0;
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane) {
        const std::uint32_t* stepped = windows.at(plane, start + 1);
        const FourWords upper = wordsAt<FourWords>(stepped) & TileGrid::kCellBits;
        const FourWords lower = wordsAt<FourWords>(stepped + kLower) & TileGrid::kCellBits;
        upperChanges |= upper ^ wordsAt<FourWords>(current);
        lowerChanges |= lower ^ wordsAt<FourWords>(current + kLower);
        std::memcpy(next, &upper, sizeof(upper));
        std::memcpy(next + kLower, &lower, sizeof(lower));
        for (int i = 0; i < TileGrid::kWordsOfTile; i += 2)
            population += hwy::PopCount(wordsAt<std::uint64_t>(next + i));
        current += TileGrid::kWordsOfPlane;
        next += TileGrid::kWordsOfPlane;
    }
    const FourWords changes = upperChanges | lowerChanges;
    const unsigned north = columnsNear(upperChanges[0]);
    const unsigned level = columnsNear(changes[0] | changes[1] | changes[2] | changes[3]);
    const unsigned south = columnsNear(lowerChanges[3]);
    return {static_cast<std::uint16_t>(population),
            static_cast<std::uint16_t>(north | level << 1 | south << 2)};
}

HWY_NOINLINE void addToEnvelope(Windows& windows, std::span<const Tile> tiles, TileGrid& envelope) {
    std::ptrdiff_t start = 0;
    for (const Tile tile : tiles) {
        for (int plane = 0; plane < kPlanes; ++plane) {
            std::uint32_t* words =
                envelope.words() + plane * TileGrid::kWordsOfPlane + tile * TileGrid::kWordsOfTile;
            const std::uint32_t* cells = windows.at(plane, start + 1);
            for (int i = 0; i < TileGrid::kWordsOfTile; ++i) words[i] |= cells[i] & TileGrid::kCellBits;
        }
        start += kWordsOfWindow;
    }
}

void runTiles(const TilePass& pass, std::span<const Tile> tiles, TileReport* reports) {
    thread_local std::array<Windows, 2> copies;
    const std::uint32_t* current = pass.current.words();
    std::uint32_t* next = pass.next.words();
    while (!tiles.empty()) {
        const std::span some = tiles.first(std::min(tiles.size(), kTilesAtOnce));
        tiles = tiles.subspan(some.size());
        const std::ptrdiff_t words = std::ssize(some) * kWordsOfWindow;
        gather(pass.current, some, copies[0]);
        for (int done = 0; done < TilePass::kGenerations; ++done) {
            Windows& from = copies[done % 2];
            Windows& to = copies[1 - done % 2];
            if (const ColumnKernel* kernel = pass.rule.kernel(done % 2 == 1)) {
                stepByKernel(from, to, words, *kernel);
            } else {
                stepLife(from, to, words);
            }
            if (pass.envelope != nullptr) addToEnvelope(to, some, *pass.envelope);
        }
        for (std::ptrdiff_t i = 0; i < std::ssize(some); ++i) {
            const std::ptrdiff_t first = some[i] * TileGrid::kWordsOfTile;
            *reports++ = writeBack(copies[0], i * kWordsOfWindow, current + first, next + first);
        }
    }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(runTiles);

ColumnLayout tilePassLayout() {
    const int vectorBytes = vectorInstructions().vectorBytes;
    return {vectorBytes, vectorBytes};
}

void runPass(const TilePass& pass, std::span<const TileGrid::Tile> tiles, TileReport* reports) {
    HWY_DYNAMIC_DISPATCH(runTiles)(pass, tiles, reports);
}

}  // namespace vida
#endif
