#pragma once

#include "render/picture.h"

namespace vida {

/// Makes each pixel either opaque or kClear. What is half transparent, such as a trail, becomes a pattern of
/// dots that is fixed to the screen, so it fades over any background and nothing at rest flickers. Lines and
/// the edges of cells are rounded instead, and stay straight.
void makeAlphaOneBit(Picture& picture);

}  // namespace vida
