#pragma once

#include <functional>
#include <optional>

#include "formats/document.h"
#include "formats/input.h"

namespace vida {

struct ReadOptions {
    std::optional<Rule> rule;          ///< replaces the file's, which then need not be known
    std::optional<Topology> topology;  ///< replaces the file's grid
    std::uint64_t memory = 1ULL << 30;

    /// If set, it is handed the cells of a large RLE or PBM file piece by piece, and the document keeps
    /// only the last of them. The description is complete by then, but for comments.
    std::function<void(const Description&, const Pattern&)> onPiece;
    std::size_t pieceBytes = 16 << 20;
};

/// Reads a pattern in any format of docs/files.md; the content decides which. Throws InputError.
[[nodiscard]] Document readDocument(Input input, const ReadOptions& options = {});

}  // namespace vida
