#pragma once

#include "export/storyboard.h"

namespace vida {

struct ExportResult {
    std::int64_t frames = 0;
    Extent size;
    Notices notices;
};

/// Plans, draws and writes an export. `progress` is told often how much is done, from 0 to 1. If it or the
/// simulation throws Interrupted or LimitReached, the frames so far are finished properly first.
[[nodiscard]] ExportResult exportFrames(Simulation& simulation, const ExportRequest& request,
                                        const std::function<void(double)>& progress);

}  // namespace vida
