#pragma once

#include "core/cells.h"

namespace vida {

/// The sum of w * A^x * B^y over the cells that are not 0, modulo 2^61 - 1. The weight w is 1, plus C^(k+1)
/// for each bit k of the state less one. The sum does not depend on how the cells are held, and that of a
/// whole is the sum of its parts'. Checkpoints hold it, so it must never change.
[[nodiscard]] std::uint64_t checksumOf(const Cells& cells);

[[nodiscard]] std::uint64_t addChecksums(std::uint64_t first, std::uint64_t second);

}  // namespace vida
