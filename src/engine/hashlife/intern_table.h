#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "platform/memory.h"

namespace vida {

/// Keeps one copy of each Item under a number from 1, which it keeps until it is swept. Item 0 is all zeros.
///
/// The index is open-addressed. A slot's low bits are an item's number, and the bits that numbers do not
/// need hold part of its hash, so a search seldom touches the wrong item.
template <typename Item, typename Traits>
class InternTable {
public:
    InternTable() { resize(1024); }

    [[nodiscard]] Item& operator[](std::uint32_t number) const { return items_[number]; }
    [[nodiscard]] std::size_t size() const { return size_; }
    /// One more than the highest number ever given.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::uint64_t slotBytes() const { return slots_.size() * sizeof(std::uint32_t); }

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash >> shift_]); }

    /// References to items do not survive this.
    [[gnu::always_inline]] std::uint32_t intern(const Item& item, std::uint64_t hash) {
        const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~mask_;
        std::uint64_t place = hash >> shift_;
        for (std::uint32_t slot = 0; (slot = slots_[place]) != 0; place = (place + 1) & mask_) {
            if ((slot & ~mask_) == tag && Traits::same(items_[slot & mask_], item)) return slot & mask_;
        }
        const std::uint32_t number = takeNumber();
        items_[number] = item;
        slots_[place] = tag | number;
        if (++size_ >= most_) resize(2 * slots_.size());
        return number;
    }

    /// Forgets every item that is not marked in `kept`, which has end() entries.
    void sweep(std::vector<bool> kept) {
        taken_ = std::move(kept);
        nextFree_ = 1;
        std::fill_n(slots_.data(), slots_.size(), 0);
        reindex();
    }

private:
    [[gnu::always_inline]] std::uint32_t takeNumber() {
        for (; nextFree_ < taken_.size(); ++nextFree_) {
            if (!taken_[nextFree_]) return nextFree_++;
        }
        return end_++;
    }

    [[gnu::noinline]] void resize(std::size_t slots) {
        most_ = slots / 4 * 3;
        items_.grow(most_ + 1);
        slots_.grow(slots);
        std::fill_n(slots_.data(), slots / 2, 0);
        mask_ = static_cast<std::uint32_t>(slots - 1);
        shift_ = std::countl_zero<std::uint64_t>(mask_);
        taken_.clear();  // it only grows when no number is free
        reindex();
    }

    void reindex() {
        constexpr std::uint32_t kAhead = 16;
        size_ = 0;
        for (std::uint32_t number = 1; number < end_; ++number) {
            if (number < taken_.size() && !taken_[number]) continue;
            if (number + kAhead < end_) prefetch(Traits::hash(items_[number + kAhead]));
            const std::uint64_t hash = Traits::hash(items_[number]);
            std::uint64_t place = hash >> shift_;
            while (slots_[place] != 0) place = (place + 1) & mask_;
            slots_[place] = (static_cast<std::uint32_t>(hash) & ~mask_) | number;
            ++size_;
        }
    }

    PagedArray<Item> items_;
    PagedArray<std::uint32_t> slots_;
    std::vector<bool> taken_;  ///< as of the last sweep
    std::uint32_t nextFree_ = 1;
    std::uint32_t end_ = 1;
    std::uint32_t mask_ = 0;
    int shift_ = 0;
    std::size_t size_ = 0;
    std::size_t most_ = 0;
};

}  // namespace vida
