// Steps DEPTH generations. Each invocation walks down a strip of ROWS rows of a tile, and feeds each pair
// of lines through a pipeline with a stage for every generation. It needs no barrier, so it suits
// llvmpipe, but it wants more registers than a GPU has.
//
// Macros, besides those of tile.glsl:
//     DEPTH                generations in a pass, at most 16
//     EACH_GENERATION(DO)  DO(0) DO(1) and so on, to DEPTH - 1
//     ROWS                 rows in a strip; even, and a divisor of 256
#include "line.glsl"

const uint kStrips = uint(kTileSide / ROWS);

#define SummedLine Sums[kWords]

// Takes two more lines. `first` and `second` become the next generation of the line before them and of
// `first`, and `above` and `upper` move down by two.
void advance(bool odd, inout SummedLine above, inout SummedLine upper, inout Line first, inout Line second) {
    Line lowerLine = first;
    Line belowLine = second;
#define ADVANCE(word)                                                       \
    {                                                                       \
        Sums lower = SUM_AT(lowerLine, word);                               \
        Sums below = SUM_AT(belowLine, word);                               \
        uvec2 pair = nextPair(odd, above[word], upper[word], lower, below); \
        first[word] = pair.x;                                               \
        second[word] = pair.y;                                              \
        above[word] = lower;                                                \
        upper[word] = below;                                                \
    }
    EACH_WORD(ADVANCE)
}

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

    SummedLine nothing;
#define EMPTY(word) nothing[word] = sum(0u, 0u, 0u);
    EACH_WORD(EMPTY)
#define DECLARE_STAGE(age) SummedLine above##age = nothing, upper##age = nothing;
    EACH_GENERATION(DECLARE_STAGE)

    // Each stage gives lines one row higher than those it takes.
    for (int y = top - DEPTH; y < bottom + DEPTH; y += 2) {
        Line first = loadLine(y);
        Line second = loadLine(y + 1);
#define RUN_STAGE(age)                                              \
        advance(isOdd(age), above##age, upper##age, first, second); \
        first = confine(y - age - 1, first);                        \
        second = confine(y - age, second);
        EACH_GENERATION(RUN_STAGE)

        int row = y - DEPTH;
        if (row >= top) storeLine(row, first);
        if (row >= top && row + 1 < bottom) storeLine(row + 1, second);
    }
    closeTile();
}
