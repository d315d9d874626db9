// For a shader that runs once for every bin of a grid over the board.
uniform usampler2D board;
uniform ivec2 binSize;   // in cells
uniform ivec2 firstBin;  // the one at the picture's corner

// Its first cell on the board, and the one past its last.
ivec4 cellsOfBin() {
    ivec2 corner = (firstBin + ivec2(gl_FragCoord.xy)) * binSize;
    return ivec4(max(corner, 0), min(corner + binSize, textureSize(board, 0)));
}
