#include "gl/device_ranking.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

namespace vida::gl {
namespace {

auto kindOf(const Device& device) {
    return std::tuple(device.hardware, device.canCompute, device.ownMemory.has_value());
}

}  // namespace

std::vector<std::size_t> rankDevices(std::span<const Device> devices) {
    const auto strengthOf = [&](std::size_t index) {
        return std::pair(kindOf(devices[index]), devices[index].ownMemory);
    };
    std::vector<std::size_t> ranking(devices.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater(), strengthOf);
    return ranking;
}

std::vector<std::size_t> strongestKind(std::span<const Device> devices) {
    std::vector<std::size_t> ranking = rankDevices(devices);
    if (ranking.empty()) return ranking;
    const auto strongest = kindOf(devices[ranking.front()]);
    std::erase_if(ranking, [&](std::size_t index) { return kindOf(devices[index]) != strongest; });
    return ranking;
}

std::string_view whyStrongest(std::span<const Device> devices) {
    if (devices.size() == 1) return "it is the only one that starts";
    const std::vector<std::size_t> ranking = rankDevices(devices);
    const Device& first = devices[ranking[0]];
    const Device& second = devices[ranking[1]];
    if (first.hardware != second.hardware) return "it is the only GPU that starts";
    if (first.canCompute != second.canCompute) return "it has compute shaders";
    if (first.ownMemory && !second.ownMemory) return "it has memory of its own";
    if (first.ownMemory != second.ownMemory) return "it has the most memory";
    return "it is the first of equals";
}

}  // namespace vida::gl
