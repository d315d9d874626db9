#pragma once

#include "core/limits.h"
#include "render/annotations.h"
#include "render/picture.h"

namespace vida {

/// Draws over a picture, which may be transparent: its colours are not multiplied by its alpha.
void paintAnnotations(Picture& picture, const PlacedAnnotations& annotations, const Limits& limits);

}  // namespace vida
