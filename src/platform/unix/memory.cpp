#include "platform/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "platform/page_copy.h"

namespace vida {

// macOS keeps little memory free, and compresses the rest on demand, so a share of the whole is a better
// guess.
std::uint64_t availableMemory() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
}

void keepLargeBuffersMapped() {}

void returnFreedMemory() {}

Pages::~Pages() {
    if (data_ != nullptr) munmap(data_, size_);
}

void Pages::grow(std::size_t bytes) {
    if (bytes <= size_) return;
    void* moved = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (moved == MAP_FAILED) throw std::bad_alloc();
    movePages(data_, moved, size_, munmap);
    data_ = moved;
    size_ = bytes;
}

void Pages::preferHugePages(bool /*prefer*/) {}

}  // namespace vida
