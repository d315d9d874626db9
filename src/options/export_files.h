#pragma once

#include "export/storyboard.h"
#include "options/file_clashes.h"

namespace vida {

/// Throws if a file that the export would write cannot be written, or is one of its `inputs`. It leaves
/// nothing behind.
void checkExportFiles(const ExportRequest& request, std::span<const NamedFile> inputs);

}  // namespace vida
