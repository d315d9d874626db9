#include "platform/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <new>

#include "platform/linux/kernel_files.h"

namespace vida {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t headroom(std::uint64_t limit, std::uint64_t used) {
    return limit - std::min(limit, used);
}

std::uint64_t limitHeadroom(int resource, std::string_view usageKey) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
    return headroom(limit.rlim_cur, 1024 * numberAfter(usageKey, "/proc/self/status").value_or(0));
}

/// Pages may move to an address that another thread's have just left. The kernel puts the two moves in order,
/// but ThreadSanitizer does not follow `mremap`. It sees that order by the counter, which unlike a lock
/// cannot be held at a fork().
void* remap(void* pages, std::size_t oldBytes, std::size_t newBytes) {
    static std::atomic<unsigned> order;
    order.fetch_add(1, std::memory_order_release);
    void* moved = mremap(pages, oldBytes, newBytes, MREMAP_MAYMOVE);
    order.fetch_add(1, std::memory_order_acquire);
    return moved;
}

}  // namespace

std::uint64_t cgroupHeadroom(const std::filesystem::path& membership, const std::filesystem::path& root) {
    std::uint64_t least = kUnlimited;
    for (const auto& [folder, isVersion2] : cgroupsOf("memory", membership, root)) {
        const auto limit = numberIn(folder / (isVersion2 ? "memory.max" : "memory.limit_in_bytes"));
        if (!limit) continue;
        // Cached files do not count: the kernel drops them to make room.
        const auto used = numberAfter(isVersion2 ? "anon" : "total_rss", folder / "memory.stat");
        least = std::min(least, headroom(*limit, used.value_or(0)));
    }
    return least;
}

std::uint64_t availableMemory() {
    constexpr std::uint64_t kKibibytesIfUnknown = 4 << 20;
    return std::min({1024 * numberAfter("MemAvailable:", "/proc/meminfo").value_or(kKibibytesIfUnknown),
                     cgroupHeadroom(kOwnCgroups, kCgroupRoot), limitHeadroom(RLIMIT_AS, "VmSize:"),
                     limitHeadroom(RLIMIT_DATA, "VmData:")});
}

void keepLargeBuffersMapped() {
    constexpr int kLargestBufferKept = 30 << 20;
    constexpr int kMostFreeBytesKept = 120 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestBufferKept);
    mallopt(M_TRIM_THRESHOLD, kMostFreeBytesKept);
}

void returnFreedMemory() {
    malloc_trim(0);
}

Pages::~Pages() {
    if (data_ != nullptr) munmap(data_, size_);
}

void Pages::grow(std::size_t bytes) {
    if (bytes <= size_) return;
    void* moved = data_ == nullptr
                      ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : remap(data_, size_, bytes);
    if (moved == MAP_FAILED) throw std::bad_alloc();
    data_ = moved;
    size_ = bytes;
    preferHugePages(true);
}

void Pages::preferHugePages(bool prefer) {
    constexpr std::size_t kWorthHugePages = 2 << 20;
    if (size_ >= kWorthHugePages) madvise(data_, size_, prefer ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

}  // namespace vida
