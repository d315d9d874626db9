#pragma once

#include <cstddef>
#include <filesystem>

#include "render/picture.h"

namespace vida {

/// The encoder counts bytes in an int.
inline constexpr std::size_t kMostPixelsOfTransparentPng = 1 << 28;

/// Replaces the file once the new one is whole. `quickly` trades some size for speed, for frames.
/// After a signal it throws Interrupted, unless it is all but done.
void savePng(const std::filesystem::path& path, Picture picture, bool quickly,
             Channels channels = Channels::Rgb);

}  // namespace vida
