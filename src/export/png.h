#pragma once

#include <filesystem>

#include "render/picture.h"

namespace vida {

/// Replaces the file once the new one is whole. `quickly` trades some size for speed, for frames.
void savePng(const std::filesystem::path& path, const Picture& picture, bool quickly);

}  // namespace vida
