#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

// Reading what Linux tells in /proc and /sys.
namespace vida {

inline constexpr std::string_view kOwnCgroups = "/proc/self/cgroup";
inline constexpr std::string_view kCgroupRoot = "/sys/fs/cgroup";

struct Cgroup {
    std::filesystem::path folder;
    bool isVersion2 = false;
};

/// The cgroups under `root` in which `controller` may limit a process: those that its `membership` file
/// lists, and all above them. A folder need not exist.
[[nodiscard]] std::vector<Cgroup> cgroupsOf(std::string_view controller,
                                            const std::filesystem::path& membership,
                                            const std::filesystem::path& root);

/// What the cgroup limits under `root` leave to a process whose cgroups `membership` lists.
[[nodiscard]] std::uint64_t cgroupHeadroom(const std::filesystem::path& membership,
                                           const std::filesystem::path& root);

/// The cores' worth of time that they allow it. Nothing if they set no quota.
[[nodiscard]] std::optional<double> cgroupCpuQuota(const std::filesystem::path& membership,
                                                   const std::filesystem::path& root);

// These give nothing for a missing file, and for the "max" and -1 that stand for no limit.

/// The number in that place on the file's first line, counting from 0.
[[nodiscard]] std::optional<std::uint64_t> numberIn(const std::filesystem::path& path, std::size_t place = 0);

/// The number after `key` in a file of "key number" lines.
[[nodiscard]] std::optional<std::uint64_t> numberAfter(std::string_view key,
                                                       const std::filesystem::path& path);

}  // namespace vida
