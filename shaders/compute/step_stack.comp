// Steps DEPTH generations, in the shape made for hardware. A tile and its margins are a stack of
// invocations that each keep ROWS lines in registers. Every generation they pass their first and last
// lines to each other through shared memory. A work group has TILES_ABREAST such stacks.
//
// Macros:
//     GROUP_SIZE     TILES_ABREAST * ceil((256 + 2 * DEPTH) / ROWS)
//     DEPTH          generations in a pass, at most 16
//     ROWS           lines that an invocation keeps; even
//     TILES_ABREAST  tiles in a work group, as a uint
//     STARTS_ODD     1 if the pass starts from an odd generation, else 0
//     BOUNDED        1 for a bounded board, 0 for the tiles of a plane or a tube
//     DEAD_EDGES     if BOUNDED: 1 if the cells beyond the edges are dead, else 0
//     TUBE           unless BOUNDED: 1 if one axis is finite, else 0
//     EVEN_RULE      optional: the body of nextCells() in life.glsl; without it the rule is Conway's
//     ODD_RULE       optional: the same for odd generations, if the rule alternates
#include "tile.glsl"

const uint kWords = 9u;

// [parity of the generation][first or last line][word][invocation], so that one barrier a generation is
// enough and neighbouring invocations use different memory banks.
shared uint passed[2u * 2u * kWords * uint(GROUP_SIZE)];

uint placeOf(int age, uint side, uint who) { return (uint(age & 1) * 2u + side) * kWords * uint(GROUP_SIZE) + who; }

void give(uint place, Line line) {
    for (uint i = 0u; i < 3u; ++i) {
        passed[place + i * uint(GROUP_SIZE)] = line.a[i];
        passed[place + (i + 3u) * uint(GROUP_SIZE)] = line.b[i];
        passed[place + (i + 6u) * uint(GROUP_SIZE)] = line.c[i];
    }
}

Line take(uint place) {
    Line line;
    for (uint i = 0u; i < 3u; ++i) {
        line.a[i] = passed[place + i * uint(GROUP_SIZE)];
        line.b[i] = passed[place + (i + 3u) * uint(GROUP_SIZE)];
        line.c[i] = passed[place + (i + 6u) * uint(GROUP_SIZE)];
    }
    return line;
}

void main() {
    // No early return: every invocation must reach the barriers. Spare ones redo the last tile.
    uint me = gl_LocalInvocationIndex;
    uint number = invocation() / uint(GROUP_SIZE) * TILES_ABREAST + me % TILES_ABREAST;
    openTile(min(number, tileCount - 1u));
    int top = int(me / TILES_ABREAST) * ROWS - DEPTH;

    // The ends of a stack take lines from each other. Those are wrong, but spoil only the margins.
    uint over = (me + uint(GROUP_SIZE) - TILES_ABREAST) % uint(GROUP_SIZE);
    uint under = (me + TILES_ABREAST) % uint(GROUP_SIZE);

    Line lines[ROWS];
    for (int i = 0; i < ROWS; ++i) lines[i] = load(top + i);

    for (int age = 0; age < DEPTH; ++age) {
        give(placeOf(age, 0u, me), lines[0]);
        give(placeOf(age, 1u, me), lines[ROWS - 1]);
        memoryBarrierShared();
        barrier();
        SummedLine above = sum(take(placeOf(age, 1u, over)));
        SummedLine upper = sum(lines[0]);
        for (int i = 0; i < ROWS; i += 2) {
            Line first = lines[i + 1];
            Line second = i + 2 < ROWS ? lines[(i + 2) % ROWS] : take(placeOf(age, 0u, under));
            advance(age, above, upper, first, second);
            lines[i] = confine(top + i, first);
            lines[i + 1] = confine(top + i + 1, second);
        }
    }

    for (int i = 0; i < ROWS; ++i) {
        if (number < tileCount && top + i >= 0 && top + i < tileSize.y) store(top + i, lines[i]);
    }
    closeTile();
}
