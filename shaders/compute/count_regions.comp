// Counts regions that no pass has counted on its way. Macros: those of strip.glsl.
#include "invocation.glsl"
#include "tally.glsl"
#include "tile_list.glsl"

layout(binding = 1, rgba32ui) uniform restrict readonly uimage2D board;

uniform uint firstRegion;
uniform uint tileCount;
uniform uvec2 tilesPerRegion;  // across and down, in the largest

void main() {
    uint tile = tileAt(min(tileInDispatch(), tileCount - 1u));
    uint tileRow = tile / tilesPerRegion.x;
    uint number = firstRegion + tileRow / tilesPerRegion.y;
    Region region = regions[number];
    ivec2 corner = kTileSide * ivec2(tile % tilesPerRegion.x, tileRow % tilesPerRegion.y);
    int column = (corner.x >> kTexelLevel) + stripColumn();
    int width = region.size.x - kCellsPerTexel * column;
    uvec4 inRegion = cellsBetween(0, width);
    int bottom = tileInDispatch() < tileCount && width > 0 ? min(stripTop() + kStripRows, region.size.y - corner.y) : 0;

    openTally(number, corner);
    for (int top = stripTop(); top < bottom; top += rowsInBin()) {
        for (int y = top; y < min(top + rowsInBin(), bottom); ++y)
            tallyRow(y, imageLoad(board, folded(region.start + (corner.y + y) * region.pitch + column)) & inRegion);
        endRowOfBins(top);
    }
    closeTally();
}
