#pragma once

#include "render/picture.h"

namespace vida {

/// Makes each pixel either opaque or kClear.
void makeAlphaOneBit(Picture& picture);

}  // namespace vida
