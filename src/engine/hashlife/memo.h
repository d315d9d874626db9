#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "platform/memory.h"

namespace vida {

/// Remembers a value for squares of a NodeStore, by their ids, which must not be 0. It may forget any.
template <typename Value>
class Memo {
public:
    /// The square's value, from `compute` if it is not known. That may call get() in turn. The memo starts
    /// small, and doubles as it is overwritten, up to a place for each of `squares`.
    template <typename Compute>
    Value get(std::uint32_t id, std::size_t squares, const Compute& compute) {
        constexpr std::size_t kFewestPlaces = 4096;
        if (written_ >= entries_.size() / 2 && entries_.size() < squares) {
            entries_.grow(std::max(2 * entries_.size(), kFewestPlaces));
            written_ = 0;
        }
        const auto entry = [&]() -> Entry& { return entries_[id & (entries_.size() - 1)]; };
        if (entry().id == id) return entry().value;
        const Value value = compute();
        entry() = {id, value};
        ++written_;
        return value;
    }

    [[nodiscard]] std::uint64_t bytes() const { return entries_.size() * sizeof(Entry); }

private:
    struct Entry {
        std::uint32_t id;
        Value value;
    };
    static_assert(std::has_single_bit(sizeof(Entry)), "whole pages must hold a power of two of them");

    PagedArray<Entry> entries_;
    std::size_t written_ = 0;
};

}  // namespace vida
