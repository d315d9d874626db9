// Turns counts of live cells into heat: a place on the theme's ramp, from 0 (background) to 254. There is
// one value for each cell in view (PER_CELL), or else for each pixel.
uniform usampler2D counts;
uniform sampler2D earlier;  // the last frame's heat

uniform vec4 toEarlier;  // a scale, and an offset, from this frame's places to the last frame's
uniform vec2 earlierSize;  // zero if there is no last frame
uniform float elapsed;  // 1 if generations have passed since then, else 0

out vec4 heat;

// Heat moves by whole steps, so a picture forgets all that is more than FRAMES_REMEMBERED frames old.
const float kNewborn = 254.0, kUnknownAge = 214.0, kOld = 158.0, kFreshTrail = 64.0;
const float kAgeStep = 24.0, kTrailStep = kFreshTrail / float(FRAMES_REMEMBERED);

// Negative where the last frame does not reach.
float earlierHeat() {
    vec2 at = gl_FragCoord.xy * toEarlier.xy + toEarlier.zw;
    if (any(lessThan(at, vec2(0.0))) || any(greaterThanEqual(at, earlierSize))) return -1.0;
    return round(255.0 * texelFetch(earlier, ivec2(at), 0).r);
}

#if PER_CELL

float heatHere() {
    bool live = texelFetch(counts, ivec2(gl_FragCoord.xy), 0).r != 0u;
    if (AGES == 0) return live ? kNewborn : 0.0;
    float before = earlierHeat();
    if (!live) return before >= kOld ? kFreshTrail * elapsed - kTrailStep : before - kTrailStep * elapsed;
    if (before < 0.0) return kUnknownAge;
    return before < kOld ? kNewborn : max(kOld, before - max(kAgeStep * (before - kOld) / (kNewborn - kOld), 6.0) * elapsed);
}

#else

uniform vec4 toBins;  // a scale, and an offset, from pixels
uniform float densityPerCount;
uniform float cellsPerPixel;
uniform float farness;  // from 0, where cells are as large as pixels, to 1

// Bins are about as large as pixels. A smooth kernel over 3x3 of them keeps the two grids from beating.
float density() {
    vec2 at = gl_FragCoord.xy * toBins.xy + toBins.zw;
    ivec2 bin = ivec2(at);
    vec2 part = at - vec2(bin);
    vec2 before = 0.5 * (1.0 - part) * (1.0 - part);
    vec2 after = 0.5 * part * part;
    vec2 middle = 1.0 - before - after;
    vec3 across = vec3(before.x, middle.x, after.x);
#define COUNT(x, y) float(int(texelFetch(counts, bin + ivec2(x, y), 0).r))
#define ROW(y) dot(across, vec3(COUNT(-1, y), COUNT(0, y), COUNT(1, y)))
    return densityPerCount * (before.y * ROW(-1) + middle.y * ROW(0) + after.y * ROW(1));
}

float heatHere() {
    float share = density();
    // Thin ash is lifted, and from afar a few cells are enough to light a pixel.
    float lift = 0.6 + 11.0 * farness * farness;
    float tone = share * (1.0 + lift) / (1.0 + lift * share);
    float now = kNewborn * max(tone, 0.37 * farness * min(1.0, 0.9 * share * cellsPerPixel));
    if (AGES == 0) return now;
    return max(now, min(earlierHeat(), kFreshTrail) - kTrailStep * elapsed);
}

#endif

void main() { heat = vec4(max(round(heatHere()), 0.0) / 255.0); }
