#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "export/encoding.h"
#include "render/picture.h"
#include "support/cells.h"

namespace vida {

using Film = std::vector<Picture>;

/// As an export would, if these were its frames from `firstNumber` on.
void writeFilm(const std::string& name, const Film& film, const Encoding& encoding,
               std::int64_t firstNumber = 0);

/// What ffmpeg shows, with alpha. `input` is its options, such as "-i x.gif".
[[nodiscard]] Film decodeFilm(const Folder& folder, const std::string& input, Extent size);

[[nodiscard]] bool sameFilm(const Film& first, const Film& second);

}  // namespace vida
