#pragma once

#include "search/soup_tally.h"

// A tally as lines of text, as checkpoints hold it and ranks send it. docs/files.md has the format.
namespace vida {

[[nodiscard]] std::string encodeTally(const SoupTally& tally);

/// Nothing unless encodeTally() could have written the text.
[[nodiscard]] std::optional<SoupTally> decodeTally(std::string_view text);

}  // namespace vida
