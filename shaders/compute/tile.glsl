// How a stepping kernel reaches the cells. It works on tiles of 256x256, through four functions:
//     openTile(number)    load(y)    confine(y, line)    store(y, line)
// and calls closeTile() at the end. A tile's rows start at 0, and load() reaches DEPTH beyond them.
#include "invocation.glsl"
#include "life.glsl"

layout(binding = 1, rgba32ui) uniform restrict readonly uimage2D current;
layout(binding = 0, rgba32ui) uniform restrict uimage2D next;

uniform uint tileCount;

uvec4 fetch(int texel) { return imageLoad(current, folded(texel)); }

ivec2 tileSize;  // less than 256 at a board's right and bottom

#if BOUNDED
#include "board_tile.glsl"
#else
#include "plane_tile.glsl"
#endif
