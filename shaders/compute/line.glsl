// A tile's row, as the kernels that take many generations hold it: 256 cells in eight words, then a halo
// word, whose low half is the 16 cells to their east and whose high half the 16 to their west. So the nine
// words form a ring. Each generation spoils one more cell on either side of the seam in the halo, and the
// 256 stay right for 16 generations.
#include "tile.glsl"

const int kWords = 9;

// Some compilers will not unroll a loop with a large body, and then index its arrays at great cost.
#define EACH_WORD(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8)

#define SUM_AT(line, word) sum(line[(word + kWords - 1) % kWords], line[word], line[(word + 1) % kWords])
#define Line uint[kWords]

Line lineOf(uvec4 west, uvec4 left, uvec4 right, uvec4 east) {
    uint halo = (west.w & 0xFFFF0000u) | (east.x & 0xFFFFu);
    return Line(left.x, left.y, left.z, left.w, right.x, right.y, right.z, right.w, halo);
}

// Kills what lies beyond a dead edge.
Line confine(int y, Line line) {
#if DEAD_EDGES
    Line columns = lineOf(columnsOnBoard(-1), columnsOnBoard(0), columnsOnBoard(1), columnsOnBoard(2));
    uint row = rowOnBoard(y);
#define CONFINE(word) line[word] &= columns[word] & row;
    EACH_WORD(CONFINE)
#endif
    return line;
}

Line loadLine(int y) { return confine(y, lineOf(load(-1, y), load(0, y), load(1, y), load(2, y))); }

void storeLine(int y, Line line) {
    store(0, y, uvec4(line[0], line[1], line[2], line[3]));
    if (tileSize.x > kCellsPerTexel) store(1, y, uvec4(line[4], line[5], line[6], line[7]));
}
