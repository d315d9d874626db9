#pragma once

#include "gl/context.h"

namespace vida {

/// Draws a few cells and reads them back. Throws DeviceFault unless the picture shows just those.
void proveDrawing(gl::Context& context);

}  // namespace vida
