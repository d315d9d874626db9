#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "render/annotations.h"
#include "render/mask.h"

// Sets a label's text in the built-in typeface, at any size and with no regard for whole pixels.
namespace vida {

/// The width and height of a label that is not turned, with its halo and a margin, in pixels.
[[nodiscard]] glm::dvec2 roomOf(const PlacedLabel& label);

/// Breaks lines at spaces, and then shrinks the label, until its room is no larger than the picture.
void fitToPicture(PlacedLabel& label, Extent size);

/// Moves a label that fits wholly into the picture. If its centre lies outside, it stays out by as much, so
/// that it slides off with its cell.
void keepInside(PlacedLabel& label, Extent size);

/// The closed outlines of each character that may show, in pixels. Each ends where it starts.
[[nodiscard]] std::vector<std::vector<Contour>> lettersOf(const PlacedLabel& label, Extent size);

}  // namespace vida
