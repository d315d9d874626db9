// One generation of Life. Each texel of the board is a cell: 1 if it is alive, 0 if it is dead. This runs
// once for every cell, and what it gives is drawn into the other texture.
uniform usampler2D board;
uniform bool wraps;  // or else all is dead beyond the edges

// Bit n is set if n live neighbours are right. In Conway's Life birth has bit 3, and survival bits 2 and 3.
uniform uint birth;
uniform uint survival;

// Some rules care where the neighbours are. They are a table, with an entry for each 3x3 neighbourhood.
uniform bool usesTable;
uniform usampler2D table;

out uint next;

uint cellAt(int right, int down) {
    ivec2 size = textureSize(board, 0);
    ivec2 place = ivec2(gl_FragCoord.xy) + ivec2(right, down);
    ivec2 wrapped = (place + size) % size;
    if (place != wrapped && !wraps) return 0u;
    return texelFetch(board, wrapped, 0).r;
}

void main() {
    uint nw = cellAt(-1, -1), n    = cellAt(0, -1), ne = cellAt(1, -1);
    uint w  = cellAt(-1,  0), self = cellAt(0,  0), e  = cellAt(1,  0);
    uint sw = cellAt(-1,  1), s    = cellAt(0,  1), se = cellAt(1,  1);

    uint neighbours = nw + n + ne + w + e + sw + s + se;
    uint rightCounts = self == 1u ? survival : birth;
    next = (rightCounts >> neighbours) & 1u;

    if (usesTable) {
        uint entry = 256u * nw + 128u * n + 64u * ne + 32u * w + 16u * self + 8u * e + 4u * sw + 2u * s + se;
        next = texelFetch(table, ivec2(entry, 0), 0).r;
    }
}
