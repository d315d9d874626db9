#include "platform/linux/kernel_files.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

std::optional<std::uint64_t> numberAt(const std::vector<std::string_view>& fields, std::size_t place) {
    if (place >= fields.size()) return std::nullopt;
    const std::optional<std::int64_t> number = parseInteger(fields[place]);
    if (!number || *number < 0) return std::nullopt;
    return number;
}

}  // namespace

std::vector<Cgroup> cgroupsOf(std::string_view controller, const std::filesystem::path& membership,
                              const std::filesystem::path& root) {
    std::vector<Cgroup> cgroups;
    std::ifstream file(membership);
    for (std::string line; std::getline(file, line);) {
        const auto fields = split(line, ':');  // number:controllers:path; version 2 lists no controllers
        if (fields.size() < 3) continue;
        const bool isVersion2 = fields[1].empty();
        if (!isVersion2 && std::ranges::count(split(fields[1], ','), controller) == 0) continue;

        const std::filesystem::path hierarchy = isVersion2 ? root : root / controller;
        for (auto group = std::filesystem::path(fields[2]).relative_path();; group = group.parent_path()) {
            cgroups.push_back({hierarchy / group, isVersion2});
            if (group.empty()) break;
        }
    }
    return cgroups;
}

std::optional<std::uint64_t> numberIn(const std::filesystem::path& path, std::size_t place) {
    std::ifstream file(path);
    std::string line;
    std::getline(file, line);
    return numberAt(words(line), place);
}

std::optional<std::uint64_t> numberAfter(std::string_view key, const std::filesystem::path& path) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const auto fields = words(line);
        if (!fields.empty() && fields[0] == key) return numberAt(fields, 1);
    }
    return std::nullopt;
}

}  // namespace vida
