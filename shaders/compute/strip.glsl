// A work group that covers TILES_ABREAST whole tiles. Each invocation takes a strip: one column of
// texels, and 32 rows. Neighbouring invocations take neighbouring texels, so together they read along a row.
//
// Macros: TILES_ABREAST, as a uint; GROUP_SIZE, which is 16 times that.
const int kStripLevel = 5;
const int kStripRows = 1 << kStripLevel;
const uint kTexelsAbreast = uint(kTexelsAcrossTile) * TILES_ABREAST;

uint tileInGroup() { return gl_LocalInvocationIndex % kTexelsAbreast / uint(kTexelsAcrossTile); }
uint tileInDispatch() { return invocation() / uint(GROUP_SIZE) * TILES_ABREAST + tileInGroup(); }
int stripColumn() { return int(gl_LocalInvocationIndex % uint(kTexelsAcrossTile)); }
int stripTop() { return int(gl_LocalInvocationIndex / kTexelsAbreast) * kStripRows; }
