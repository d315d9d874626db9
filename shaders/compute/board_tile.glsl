// A tile of a bounded board. Its rows lie in a bank, with a margin that edges.comp has filled.
uniform int bankStart;  // the texel of the bank's first cell
uniform int pitch;      // texels from a row to the next
uniform ivec2 bankSize;
uniform ivec2 boardRows;  // the board's top and bottom, from the bank's top

int tileStart;
ivec2 tileCorner;

void openTile(uint number) {
    uint across = uint(bankSize.x + kTileSide - 1) / uint(kTileSide);
    tileCorner = ivec2(number % across, number / across) * kTileSide;
    tileSize = min(bankSize - tileCorner, kTileSide);
    tileStart = bankStart + tileCorner.y * pitch + (tileCorner.x >> kTexelLevel);
}

// Masks for a board with dead edges, beyond which load() may give anything.
uvec4 columnsOnBoard(int column) {
    int left = tileCorner.x + kCellsPerTexel * column;
    return left < 0 ? uvec4(0) : cellsBetween(0, bankSize.x - left);
}

uint rowOnBoard(int y) { return tileCorner.y + y >= boardRows.x && tileCorner.y + y < boardRows.y ? ~0u : 0u; }

// Whether those masks hide anything that a pass can reach.
bool isNearEdge() {
    ivec2 first = tileCorner - generations;
    ivec2 end = tileCorner + kTileSide + generations;
    return first.x < 0 || end.x > bankSize.x || first.y < boardRows.x || end.y > boardRows.y;
}

uvec4 load(int column, int y) {
    int row = clamp(y, -generations, tileSize.y + generations - 1);
    return fetch(tileStart + row * pitch + column);
}

void store(int column, int y, uvec4 cells) { imageStore(next, folded(tileStart + y * pitch + column), cells); }

void closeTile() {}
