// How a stepping kernel reaches the cells. It works on tiles of 256x256, which are two texels wide:
//     openTile(number)    load(column, y)    store(column, y, cells)    closeTile()
// A tile's columns and rows start at 0. load() reaches a column beyond them, and `generations` rows.
//
// Macros, besides those of life.glsl:
//     GROUP_SIZE     invocations in a work group
//     TILES_ABREAST  tiles that neighbouring invocations share out, as a uint
//     BOUNDED        1 for a bounded board, 0 for the tiles of a plane or a tube
//     DEAD_EDGES     1 for a bounded board with dead cells beyond its edges, else 0
//     TUBE           1 if just one axis is finite, else 0
#include "invocation.glsl"
#include "life.glsl"

layout(binding = 1, rgba32ui) uniform restrict readonly uimage2D current;
layout(binding = 0, rgba32ui) uniform restrict uimage2D next;

uniform uint tileCount;
uniform int generations;  // in this pass

uvec4 fetch(int texel) { return imageLoad(current, folded(texel)); }

ivec2 tileSize;  // less than 256 at a board's right and bottom

#if BOUNDED
#include "board_tile.glsl"
#else
#include "plane_tile.glsl"
#endif
