#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace vida {

/// The bytes this process can still take: the least that free memory, its cgroups and its limits allow.
[[nodiscard]] std::uint64_t availableMemory();

/// Makes the process's allocator keep large freed buffers rather than map them anew, which pays when every
/// frame needs the same ones. It is for a program to call, not a library.
void keepLargeBuffersMapped();

/// Gives what has been freed back to the system. The allocator would keep it for small objects.
void returnFreedMemory();

/// Zeroed memory straight from the system. A page costs nothing until it is touched. On Linux, large
/// blocks get huge pages, and growing never copies.
class Pages {
public:
    Pages() = default;
    Pages(Pages&& from) noexcept { *this = std::move(from); }
    Pages& operator=(Pages&& from) noexcept {
        std::swap(data_, from.data_);
        std::swap(size_, from.size_);
        return *this;
    }
    ~Pages();

    /// Keeps the contents, perhaps at a new address. Throws std::bad_alloc and changes nothing on failure.
    void grow(std::size_t bytes);
    /// Huge pages are quicker, but a touch anywhere in one takes all of it.
    void preferHugePages(bool prefer);
    [[nodiscard]] void* data() const { return data_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    void* data_ = nullptr;
    std::size_t size_ = 0;
};

/// An array in Pages, of a type for which all-zero bytes are a value.
template <typename Item>
class PagedArray {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    PagedArray() = default;
    explicit PagedArray(std::size_t count) { grow(count); }

    void grow(std::size_t count) { pages_.grow(count * sizeof(Item)); }
    void preferHugePages(bool prefer) { pages_.preferHugePages(prefer); }
    [[nodiscard]] std::size_t size() const { return pages_.size() / sizeof(Item); }
    [[nodiscard]] Item* data() const { return static_cast<Item*>(pages_.data()); }
    Item& operator[](std::size_t index) const { return data()[index]; }

private:
    Pages pages_;
};

}  // namespace vida
