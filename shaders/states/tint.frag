// The mean colour of the cells that are not 0 in each of a grid of bins, packed as in engine/tint.h.
// Macros: TINT_BITS, for each of red, green and blue.
#include "bin.glsl"

uniform sampler2D lights;  // of each state, and in alpha the cells that it counts as

out uint tint;

void main() {
    ivec4 bin = cellsOfBin();
    vec4 sum = vec4(0.0);
    for (int y = bin.y; y < bin.w; ++y) {
        for (int x = bin.x; x < bin.z; ++x) sum += texelFetch(lights, ivec2(texelFetch(board, ivec2(x, y), 0).r, 0), 0);
    }
    vec3 mean = min(sum.rgb / max(sum.a, 1.0), 1.0);
    uvec3 levels = uvec3(sqrt(mean) * float((1 << TINT_BITS) - 1) + 0.5);
    tint = levels.r | levels.g << TINT_BITS | levels.b << 2 * TINT_BITS;
}
