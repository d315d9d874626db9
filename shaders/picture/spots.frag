// Adds up the counts of SPOT_SIDE x SPOT_SIDE bins, and gives their density.
// Macros: SPOT_SIDE.
#include "pick.glsl"

uniform usampler2D counts;
uniform vec2 countsSize;
uniform vec2 firstBin;  // of the first spot, which may begin before the counts do
uniform float densityPerCount;

out vec4 density;

void main() {
    vec2 corner = firstBin + floor(gl_FragCoord.xy) * float(SPOT_SIDE);
    vec2 first = max(corner, 0.0);
    vec2 end = min(corner + float(SPOT_SIDE), countsSize);
    float sum = 0.0;
    for (float y = first.y + 0.5; y < end.y; ++y) {
        for (float x = first.x + 0.5; x < end.x; ++x) sum += float(int(PICK(counts, vec2(x, y)).r));
    }
    density = vec4(sum * densityPerCount);
}
