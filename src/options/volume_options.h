#pragma once

#include "options/arguments.h"
#include "volume/setup.h"

namespace vida {

/// Whether the box, the soup, the rule or the pattern has three dimensions. A pattern in a pipe cannot be
/// looked at twice, so that shows only when a flat reader throws VolumeFound.
[[nodiscard]] bool asksForVolume(const Arguments& arguments);

/// As readSetup().
[[nodiscard]] VolumeSetup readVolumeSetup(const Arguments& arguments, bool freshSeed = false);

/// Throws InputError if there is no pattern and no soup.
void requireCells(const VolumeSetup& setup);

/// Throws InputError, naming the first of those options that was given.
void refuseInVolume(const Arguments& arguments, std::initializer_list<std::string_view> names);

/// Throws InputError for the options of the look that only a flat picture has.
void refuseFlatLook(const Arguments& arguments);

/// For a 3D pattern. Throws InputError for the options that make a stack of a flat one.
void refuseStack(const Arguments& arguments);

/// From --stack.
[[nodiscard]] int readStackLayers(const Arguments& arguments);

}  // namespace vida
