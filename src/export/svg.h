#pragma once

#include <filesystem>

#include "core/limits.h"
#include "render/annotations.h"
#include "render/picture.h"

namespace vida {

/// All that a vector picture shows.
struct Figure {
    View view;
    Picture cells;  ///< a pixel for each, of View::cells()
    Theme theme;
    bool isTransparent = false;
    Rect gridded;  ///< the cells that have grid lines
    PlacedAnnotations annotations;
    std::string caption;  ///< like the labels, as printableText() gives it
};

/// Text stays text. Replaces the file once the new one is whole.
void saveSvg(const std::filesystem::path& path, const Figure& figure, const Limits& limits);

}  // namespace vida
