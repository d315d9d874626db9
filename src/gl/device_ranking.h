#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gl/device.h"

// Which of several devices to use.
namespace vida::gl {

/// Indices into `devices`, the strongest first. What counts, in order, is being hardware, having compute
/// shaders, having memory of its own, and having more of it. Equals keep their order.
///
/// Hardware comes before compute shaders because even an old GPU draws an export faster than software, and
/// the CPU engine steps faster than either.
[[nodiscard]] std::vector<std::size_t> rankDevices(std::span<const Device> devices);

/// The first of that ranking, and those that differ from it only in the size of their memory. Equal shares
/// of a job go at the pace of the slowest, so these are the devices worth spreading it over.
[[nodiscard]] std::vector<std::size_t> strongestKind(std::span<const Device> devices);

/// Why the first of the ranking is first, as words to follow "because". There must be a device.
[[nodiscard]] std::string_view whyStrongest(std::span<const Device> devices);

}  // namespace vida::gl
