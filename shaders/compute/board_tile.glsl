// A tile of a bounded board. Its rows lie in a bank, with a margin that edges.comp has filled.
uniform int bankStart;  // the texel of the bank's first cell
uniform int pitch;      // texels from a row to the next
uniform ivec2 bankSize;
uniform ivec2 boardRows;  // the board's top and bottom, from the bank's top

int tileStart;
ivec2 tileCorner;
Line onBoard;

void openTile(uint number) {
    uint across = uint(bankSize.x + 255) >> 8;
    tileCorner = ivec2(number % across, number / across) * 256;
    tileSize = min(bankSize - tileCorner, 256);
    tileStart = bankStart + tileCorner.y * pitch + (tileCorner.x >> 7);
    int right = bankSize.x - tileCorner.x;
    onBoard = lineOf(cellsBetween(0, right), cellsBetween(0, right - 128),
                     haloOf(uvec4(tileCorner.x > 0 ? ~0u : 0u), cellsBetween(0, right - 256)));
}

// Kills what lies beyond a dead edge.
Line confine(int y, Line line) {
#if DEAD_EDGES
    uint row = tileCorner.y + y >= boardRows.x && tileCorner.y + y < boardRows.y ? ~0u : 0u;
    return Line(line.a & onBoard.a & row, line.b & onBoard.b & row, line.c & onBoard.c & row);
#else
    return line;
#endif
}

Line load(int y) {
    int at = tileStart + clamp(y, -DEPTH, tileSize.y + DEPTH - 1) * pitch;
    return confine(y, lineOf(fetch(at), fetch(at + 1), haloOf(fetch(at - 1), fetch(at + 2))));
}

void store(int y, Line line) {
    int at = tileStart + y * pitch;
    imageStore(next, folded(at), leftOf(line));
    if (tileSize.x > 128) imageStore(next, folded(at + 1), rightOf(line));
}

void closeTile() {}
