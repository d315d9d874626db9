#pragma once

#include <functional>
#include <optional>

#include "core/limits.h"
#include "formats/document.h"
#include "formats/input.h"

namespace vida {

struct ReadOptions {
    std::optional<Rule> rule;          ///< replaces the file's, which then need not be known
    std::optional<Topology> topology;  ///< replaces the file's grid
    Limits limits;                     ///< the memory that reading may use, and who can stop it

    /// If set, it is handed the cells of a large RLE, PBM or .npy file piece by piece, and the document keeps
    /// only the last of them. The description is complete by then, but for comments.
    std::function<void(const Description&, const Pattern&)> onPiece;

    std::vector<std::filesystem::path>
        ruleFolders;  ///< where to look for rule files, beyond the usual places
    /// The name that `rule` was asked for by. A file of that name inside the pattern beats `rule`, which is
    /// left out if there is none elsewhere.
    std::optional<std::string> ruleName;
};

/// Reads a pattern in any format of docs/files.md; the content decides which. Throws InputError.
/// It watches `input` with the options' limits.
[[nodiscard]] Document readDocument(Input input, const ReadOptions& options = {});

}  // namespace vida
