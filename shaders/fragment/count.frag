// Counts the live cells in a grid of bins.
#include "bin.glsl"

uniform uint liveBits;  // a cell counts if its state has any of them

out uint count;

void main() {
    ivec4 bin = cellsOfBin();
    count = 0u;
    for (int y = bin.y; y < bin.w; ++y) {
        for (int x = bin.x; x < bin.z; ++x) count += min(texelFetch(board, ivec2(x, y), 0).r & liveBits, 1u);
    }
}
