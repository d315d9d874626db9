#pragma once

#include "export/storyboard.h"
#include "gl/context.h"

namespace vida {

struct ExportResult {
    std::int64_t frames = 0;
    Extent size;
    Notices notices;
};

/// Plans, draws and writes an export. If a poll throws Interrupted, or the simulation LimitReached, the
/// frames so far are finished properly first.
[[nodiscard]] ExportResult exportFrames(Simulation& simulation, const ExportRequest& request,
                                        gl::Context& context, const Limits& limits);

/// The picture that a request for one PNG would write.
[[nodiscard]] Picture drawStill(Simulation& simulation, const ExportRequest& request, gl::Context& context,
                                const Limits& limits);

/// Throws InputError if pictures of that size do not fit the budget beside the cells. Up to 1920x1080 they
/// take none of it.
void checkPictureFits(const Simulation& simulation, const ExportRequest& request, Extent size,
                      const Limits& limits);

}  // namespace vida
