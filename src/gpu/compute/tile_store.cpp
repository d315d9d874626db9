#include "gpu/compute/tile_store.h"

#include "engine/engine.h"

namespace vida {
namespace {

constexpr std::size_t kLeastGhosts = 8;
constexpr std::size_t kSlotsPerGhost = 64;

/// The empty slot, the ghosts and a tile.
constexpr std::size_t kLeastSlots = kLeastGhosts + 2;
constexpr std::size_t kFirstSlots = 64;

}  // namespace

std::size_t TileStore::Bank::ghosts() const {
    return std::max(kLeastGhosts, slots / kSlotsPerGhost);
}

TileStore::TileStore(std::uint64_t memory, std::int64_t mostTexels)
    : mostSlots_(memory / kBytesPerSlot),
      mostInBank_(mostTexels / kTexelsPerTile),
      width_(PingPong::widthFor(mostTexels)) {}

void TileStore::reserve(std::size_t poolSlots) {
    while (tiles_ + 1 < poolSlots) {
        const std::size_t free = mostSlots_ - slots_;
        const std::size_t lacking = poolSlots - 1 - tiles_;
        if (free < kLeastSlots - 1 + lacking || mostInBank_ < kLeastSlots)
            failOutOfMemory(mostSlots_ * kBytesPerSlot);

        // While the first bank grows, its old textures and its new exist together.
        const std::size_t most = std::min(free, mostInBank_);
        const std::size_t roomy = std::min(most, std::max(kFirstSlots, 2 * poolSlots));
        if (banks_.size() == 1 && roomy > slots_) {
            growFirstBank(roomy);
        } else {
            const std::size_t halfAsManyAgain = std::max(kFirstSlots, poolSlots / 2 + lacking);
            banks_.push_back(makeBank(banks_.empty() ? roomy : std::min(most, halfAsManyAgain)));
            slots_ += banks_.back().slots;
            tiles_ += banks_.back().tiles();
        }
    }
}

TileStore::Bank TileStore::makeBank(std::size_t slots) const {
    return {PingPong(static_cast<std::int64_t>(slots) * kTexelsPerTile, width_), slots};
}

/// While it is the only one it has had no ghosts, so their slots are empty and may go to tiles.
void TileStore::growFirstBank(std::size_t slots) {
    Bank larger = makeBank(slots);
    for (const auto copy : {&PingPong::current, &PingPong::next}) {
        const gl::Texture& from = banks_[0].textures.*copy;
        const gl::Texture& to = larger.textures.*copy;
        const int rows = std::min(from.size().height, to.size().height);
        glCopyImageSubData(from.name(), GL_TEXTURE_2D, 0, 0, 0, 0, to.name(), GL_TEXTURE_2D, 0, 0, 0, 0,
                           width_, rows, 1);
    }
    banks_[0] = std::move(larger);
    slots_ = banks_[0].slots;
    tiles_ = banks_[0].tiles();
}

TileStore::Place TileStore::placeOf(TilePool::Slot poolSlot) const {
    std::size_t bank = 0;
    std::size_t slot = poolSlot;
    for (; slot > banks_[bank].tiles(); ++bank) slot -= banks_[bank].tiles();
    return {bank, static_cast<int>(slot)};
}

void TileStore::swap() {
    for (Bank& bank : banks_) bank.textures.swap();
}

}  // namespace vida
