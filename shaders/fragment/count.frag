// Counts the live cells in a grid of bins. This runs once for every bin.
uniform usampler2D board;
uniform ivec2 binSize;   // in cells
uniform ivec2 firstBin;  // the one at the picture's corner

out uint count;

void main() {
    ivec2 corner = (firstBin + ivec2(gl_FragCoord.xy)) * binSize;
    ivec2 end = min(corner + binSize, textureSize(board, 0));
    count = 0u;
    for (int y = corner.y; y < end.y; ++y) {
        for (int x = corner.x; x < end.x; ++x) count += texelFetch(board, ivec2(x, y), 0).r;
    }
}
