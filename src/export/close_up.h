#pragma once

#include "core/limits.h"
#include "engine/engine.h"
#include "render/camera.h"

namespace vida {

/// Where a camera should look to see cells in a picture of that size: where it does now, if it sees some or
/// there are none; otherwise at a well-filled place near there. It reads no cells, and counts them a few
/// times.
[[nodiscard]] SubcellPoint aimAtCells(Engine& engine, const Camera& camera, Extent size, const Limits& limits,
                                      CellShape shape = CellShape::Square);

}  // namespace vida
