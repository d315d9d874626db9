// Turns counts of live cells into heat: a place on the theme's ramp, from 0 (background) to HOTTEST. There is
// one value for each cell in view (PER_CELL), or else for each pixel.
// Macros: PER_CELL, LARGE_BINS and AGES, each 0 or 1; HOTTEST; FRAMES_REMEMBERED.
#include "pick.glsl"  // PICK(texture, place) is the texel at that place

uniform usampler2D counts;
uniform sampler2D earlier;  // the last frame's heat

uniform vec4 toBins;     // a scale, and an offset, from this frame's places to the counts
uniform vec4 toEarlier;  // a scale, and an offset, from this frame's places to the last frame's
uniform vec2 earlierSize;  // zero if there is no last frame
uniform float elapsed;  // 1 if generations have passed since then, else 0

out vec4 heat;

const float kFullByte = 255.0;

// Heat moves by whole steps, so a picture forgets all that is more than FRAMES_REMEMBERED frames old.
const float kNewborn = float(HOTTEST), kUnknownAge = 214.0, kOld = 158.0, kFreshTrail = 64.0;
const float kFirstAgeStep = 24.0, kLeastAgeStep = 6.0, kTrailStep = kFreshTrail / float(FRAMES_REMEMBERED);

// Negative where the last frame does not reach.
float earlierHeat() {
    vec2 at = gl_FragCoord.xy * toEarlier.xy + toEarlier.zw;
    float value = floor(kFullByte * PICK(earlier, at).r + 0.5);
    vec2 inside = min(at, earlierSize - at);
    return min(inside.x, inside.y) > 0.0 ? value : -1.0;
}

#if PER_CELL

float heatHere() {
    bool live = PICK(counts, gl_FragCoord.xy + toBins.zw).r != 0u;
    if (AGES == 0) return live ? kNewborn : 0.0;
    float before = earlierHeat();
    bool wasLive = before >= kOld;

    // A cell that was erased, with no time passing, leaves no trail.
    if (!live && wasLive) return kFreshTrail * elapsed - kTrailStep;
    if (!live) return before - kTrailStep * elapsed;
    if (before < 0.0) return kUnknownAge;
    if (!wasLive) return kNewborn;

    float ageStep = max(kFirstAgeStep * (before - kOld) / (kNewborn - kOld), kLeastAgeStep);
    return max(kOld, before - ageStep * elapsed);
}

#else


uniform float densityPerCount;
uniform float cellsPerPixel;
uniform float farness;  // from 0, where cells are as large as pixels, to 1

#define COUNT(x, y) float(int(PICK(counts, bin + vec2(x, y) + 0.5).r))

// Bins are about as large as pixels. A smooth kernel over 3x3 of them keeps the two grids from beating.
// 2x2 is enough for bins that have averaged the fine structure away and are well over a pixel wide.
float countHere() {
    vec2 at = gl_FragCoord.xy * toBins.xy + toBins.zw - (LARGE_BINS != 0 ? 0.5 : 0.0);
    vec2 bin = floor(at);
    vec2 part = at - bin;
#if LARGE_BINS
    return mix(mix(COUNT(0, 0), COUNT(1, 0), part.x), mix(COUNT(0, 1), COUNT(1, 1), part.x), part.y);
#else
    vec2 before = 0.5 * (1.0 - part) * (1.0 - part);
    vec2 after = 0.5 * part * part;
    vec2 middle = 1.0 - before - after;
    vec3 across = vec3(before.x, middle.x, after.x);
#define ROW(y) dot(across, vec3(COUNT(-1, y), COUNT(0, y), COUNT(1, y)))
    return before.y * ROW(-1) + middle.y * ROW(0) + after.y * ROW(1);
#endif
}

float heatHere() {
    float share = densityPerCount * countHere();
    
    // Thin ash is lifted, the more from afar.
    const float kNearLift = 1.5, kFarLift = 5.0;
    float lift = kNearLift + kFarLift * farness * (1.0 + farness);
    float tone = share * (1.0 + lift) / (1.0 + lift * share);

    // From afar a few cells are enough to light a pixel.
    const float kLoneTone = 0.37, kLightPerCell = 1.4;
    float loneTone = kLoneTone * farness * min(1.0, kLightPerCell * share * cellsPerPixel);

    float now = kNewborn * max(tone, loneTone);
    if (AGES == 0) return now;
    return max(now, min(earlierHeat(), kFreshTrail) - kTrailStep * elapsed);
}

#endif

void main() { heat = vec4(max(round(heatHere()), 0.0) / kFullByte); }
