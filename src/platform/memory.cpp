#include "platform/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <new>
#include <optional>
#include <string>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

/// The number after `key` in a file of "key number" lines; with no key, the number that starts the file.
std::optional<std::uint64_t> numberIn(const std::filesystem::path& path, std::string_view key = "") {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const auto fields = words(line);
        if (fields.empty() || (!key.empty() && (fields[0] != key || fields.size() < 2))) continue;
        return parseInteger(fields[key.empty() ? 0 : 1]);
    }
    return std::nullopt;
}

std::uint64_t headroom(std::uint64_t limit, std::uint64_t used) {
    return limit - std::min(limit, used);
}

std::uint64_t limitHeadroom(int resource, std::string_view usageKey) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
    return headroom(limit.rlim_cur, 1024 * numberIn("/proc/self/status", usageKey).value_or(0));
}

}  // namespace

std::uint64_t cgroupHeadroom(const std::filesystem::path& membership, const std::filesystem::path& root) {
    std::uint64_t least = kUnlimited;
    std::ifstream groups(membership);
    for (std::string line; std::getline(groups, line);) {
        const auto fields = split(line, ':');  // number:controllers:path; version 2 lists no controllers
        if (fields.size() < 3 || !(fields[1].empty() || contains(fields[1], "memory"))) continue;
        const bool version2 = fields[1].empty();
        for (auto group = std::filesystem::path(fields[2]).relative_path();; group = group.parent_path()) {
            const auto folder = version2 ? root / group : root / "memory" / group;
            if (const auto limit = numberIn(folder / (version2 ? "memory.max" : "memory.limit_in_bytes"))) {
                // Cached files do not count: the kernel drops them to make room.
                const auto used = numberIn(folder / "memory.stat", version2 ? "anon" : "total_rss");
                least = std::min(least, headroom(*limit, used.value_or(0)));
            }
            if (group.empty()) break;
        }
    }
    return least;
}

std::uint64_t availableMemory() {
    constexpr std::uint64_t kKibibytesIfUnknown = 4 << 20;
    return std::min({1024 * numberIn("/proc/meminfo", "MemAvailable:").value_or(kKibibytesIfUnknown),
                     cgroupHeadroom("/proc/self/cgroup", "/sys/fs/cgroup"),
                     limitHeadroom(RLIMIT_AS, "VmSize:"), limitHeadroom(RLIMIT_DATA, "VmData:")});
}

void keepLargeBuffersMapped() {
    constexpr int kLargestBufferKept = 30 << 20;
    constexpr int kMostFreeBytesKept = 120 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestBufferKept);
    mallopt(M_TRIM_THRESHOLD, kMostFreeBytesKept);
}

Pages::~Pages() {
    if (data_ != nullptr) munmap(data_, size_);
}

void Pages::grow(std::size_t bytes) {
    if (bytes <= size_) return;
    void* moved = data_ == nullptr
                      ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : mremap(data_, size_, bytes, MREMAP_MAYMOVE);
    if (moved == MAP_FAILED) throw std::bad_alloc();
    data_ = moved;
    size_ = bytes;
    if (constexpr std::size_t kWorthHugePages = 2 << 20; bytes >= kWorthHugePages) {
        madvise(data_, size_, MADV_HUGEPAGE);
    }
}

}  // namespace vida
