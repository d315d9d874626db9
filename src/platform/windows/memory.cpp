#include "platform/memory.h"

#include <new>

#include "platform/page_copy.h"
#include "platform/windows/calls.h"

namespace vida {

// Pages count against the page file's room as soon as they are asked for, touched or not.
std::uint64_t availableMemory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

void keepLargeBuffersMapped() {}

void returnFreedMemory() {}

Pages::~Pages() {
    if (data_ != nullptr) VirtualFree(data_, 0, MEM_RELEASE);
}

void Pages::grow(std::size_t bytes) {
    if (bytes <= size_) return;
    Pages grown;
    grown.data_ = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (grown.data_ == nullptr) throw std::bad_alloc();
    grown.size_ = bytes;
    movePages(data_, grown.data_, size_,
              [](void* start, std::size_t count) { VirtualFree(start, count, MEM_DECOMMIT); });
    *this = std::move(grown);
}

// Large pages need a privilege that users do not have.
void Pages::preferHugePages(bool /*prefer*/) {}

}  // namespace vida
