#pragma once

#include "core/cells.h"

namespace vida {

/// The sum of A^x * B^y over the live cells, modulo 2^61 - 1. It does not depend on how the cells are
/// held, and that of a whole is the sum of its parts'. Checkpoints hold it, so it must never change.
[[nodiscard]] std::uint64_t checksumOf(const Cells& cells);

[[nodiscard]] std::uint64_t addChecksums(std::uint64_t first, std::uint64_t second);

}  // namespace vida
