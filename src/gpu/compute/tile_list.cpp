#include "gpu/compute/tile_list.h"

#include <numeric>

namespace vida {

TileList::TileList(const BoardBanks& banks) : isListed_(false), firstInBank_{0} {
    for (const BoardBanks::Bank& bank : banks.all()) firstInBank_.push_back(size() + bank.tiles());
    numbers_.assignZeros(sizeof(std::uint32_t));  // it is not read, but a driver may want some buffer
}

TileList::TileList(const BoardBanks& banks, const TileSet& tiles, const Rect& area)
    : isListed_(true), firstInBank_(banks.all().size() + 1) {
    const std::int64_t rowsInBank = banks.tileRowsInBank();
    std::vector<std::uint32_t> numbers;
    tiles.forEachRun(area, [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        const std::int64_t firstInRow = y % rowsInBank * tiles.columns();
        for (std::int64_t x = first; x < end; ++x) numbers.push_back(firstInRow + x);
        firstInBank_[y / rowsInBank + 1] += end - first;
    });
    std::partial_sum(firstInBank_.begin(), firstInBank_.end(), firstInBank_.begin());
    numbers_.assign(std::span(numbers));
}

void TileList::prepare(const gl::Program& program, std::size_t bank) const {
    program.set("isListed", isListed_);
    program.set("firstListed", static_cast<unsigned>(firstInBank_[bank]));
    numbers_.bind(0);
}

}  // namespace vida
