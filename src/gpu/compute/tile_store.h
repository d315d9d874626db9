#pragma once

#include <deque>

#include "engine/tile_pool.h"
#include "gpu/compute/compute_settings.h"
#include "gpu/compute/ping_pong.h"

namespace vida {

/// The textures that hold the plane's tiles. The first bank grows for as long as it can, and then more are
/// added. A bank's first slot stays empty, and its last few are for ghosts: copies of tiles of other banks,
/// which a kernel could not reach there.
class TileStore {
public:
    /// Of both copies.
    static constexpr std::uint64_t kBytesPerSlot = 2 * kTexelsPerTile * PingPong::kBytesPerTexel;

    struct Bank {
        PingPong textures;
        std::size_t slots = 0;

        /// There are enough for all the neighbours of a tile.
        [[nodiscard]] std::size_t ghosts() const;
        [[nodiscard]] std::size_t firstGhost() const { return slots - ghosts(); }
        [[nodiscard]] std::size_t tiles() const { return firstGhost() - 1; }
    };

    struct Place {
        std::size_t bank = 0;
        int slot = 0;
    };

    /// No texture will have more than `mostTexels`.
    TileStore(std::uint64_t memory, std::int64_t mostTexels);

    /// Makes room for so many of a TilePool's slots. Throws LimitReached.
    void reserve(std::size_t poolSlots);

    /// Not for TilePool::kNoTile, which is slot 0 of every bank.
    [[nodiscard]] Place placeOf(TilePool::Slot poolSlot) const;

    /// A bank keeps its address.
    [[nodiscard]] const std::deque<Bank>& banks() const { return banks_; }
    void swap();

private:
    [[nodiscard]] Bank makeBank(std::size_t slots) const;
    void growFirstBank(std::size_t slots);

    std::size_t mostSlots_;
    std::size_t mostInBank_;
    int width_;
    std::deque<Bank> banks_;
    std::size_t slots_ = 0;
    std::size_t tiles_ = 0;
};

}  // namespace vida
