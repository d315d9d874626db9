// What every compute shader starts with.
layout(local_size_x = GROUP_SIZE) in;

uniform uvec2 invocations;  // the number of this dispatch's first, and the first that has no work

uint invocation() { return invocations.x + gl_GlobalInvocationID.x; }
bool isSpare() { return invocation() >= invocations.y; }

// A board texture is one long array of texels, folded to a width of 2^foldShift. A texel is 128 cells
// of a row: cell i is bit i % 32 of word i / 32.
uniform int foldShift;

const int kCellsPerWord = 32;
const int kTexelLevel = 7;
const int kCellsPerTexel = 1 << kTexelLevel;
const int kTileLevel = 8;
const int kTileSide = 1 << kTileLevel;
const int kTexelsAcrossTile = kTileSide / kCellsPerTexel;
const int kTexelsPerTile = kTileSide * kTexelsAcrossTile;

ivec2 folded(int texel) { return ivec2(texel & ((1 << foldShift) - 1), texel >> foldShift); }

// The bits of each word that are numbered below `count`. It never shifts by 32, which is undefined.
uvec4 bitsBelow(ivec4 count) {
    uvec4 bits = uvec4(clamp(count, 0, 32));
    return ((uvec4(1) << (bits >> 1)) << (bits - (bits >> 1))) - 1u;
}

// The cells of a texel from `first` up to but not including `end`.
uvec4 cellsBetween(int first, int end) {
    const ivec4 starts = ivec4(0, 32, 64, 96);
    return bitsBelow(end - starts) & ~bitsBelow(first - starts);
}
