// Steps DEPTH generations. Each invocation walks down a strip of ROWS rows of a tile, and feeds each pair
// of lines through a pipeline with a stage for every generation. It needs no barrier, so it suits
// llvmpipe, and any device at one generation a pass. When deep, it needs more registers than a GPU has.
//
// Macros:
//     GROUP_SIZE              invocations in a work group
//     DEPTH                   generations in a pass, at most 16
//     EACH_GENERATION(STAGE)  STAGE(0) STAGE(1) and so on, to DEPTH - 1
//     ROWS                    rows in a strip; even, and a divisor of 256
//     TILES_ABREAST           tiles that neighbouring invocations share out, as a uint
//     STARTS_ODD              1 if the pass starts from an odd generation, else 0
//     BOUNDED                 1 for a bounded board, 0 for the tiles of a plane or a tube
//     DEAD_EDGES              if BOUNDED: 1 if the cells beyond the edges are dead, else 0
//     TUBE                    unless BOUNDED: 1 if one axis is finite, else 0
//     EVEN_RULE               optional: the body of nextCells() in life.glsl; without it the rule is Conway's
//     ODD_RULE                optional: the same for odd generations, if the rule alternates
#include "tile.glsl"

const uint kStrips = 256u / uint(ROWS);

void main() {
    if (isSpare()) return;
    // Neighbouring invocations take neighbouring tiles, so that together they read along a row.
    uint run = invocation() / (kStrips * TILES_ABREAST);
    uint number = run * TILES_ABREAST + invocation() % TILES_ABREAST;
    if (number >= tileCount) return;
    openTile(number);
    int top = int(invocation() / TILES_ABREAST % kStrips) * ROWS;
    int bottom = min(top + ROWS, tileSize.y);
    if (top >= bottom) return;

    SummedLine nothing = sum(Line(uvec3(0), uvec3(0), uvec3(0)));
#define DECLARE_STAGE(age) SummedLine above##age = nothing, upper##age = nothing;
    EACH_GENERATION(DECLARE_STAGE)

    // Each stage gives lines one row higher than those it takes.
    for (int y = top - DEPTH; y < bottom + DEPTH; y += 2) {
        Line first = load(y);
        Line second = load(y + 1);
#define RUN_STAGE(age)                                       \
        advance(age, above##age, upper##age, first, second); \
        first = confine(y - age - 1, first);                 \
        second = confine(y - age, second);
        EACH_GENERATION(RUN_STAGE)

        int row = y - DEPTH;
        if (row >= top) store(row, first);
        if (row >= top && row + 1 < bottom) store(row + 1, second);
    }
    closeTile();
}
