// Gives each bin its colour, from its count and what it remembers. Close up, a bin is one cell.
// Macros: AGES and BOOSTS, each 0 or 1; LEVEL_CHANGE (see recall()); SPOT_SIDE; OLDEST_AGE.
#include "pick.glsl"  // PICK(texture, place) is the texel at that place

uniform usampler2D counts;
uniform vec2 toCounts;       // an offset from this frame's places
uniform float sharePerCount;  // of a bin's area
uniform float gain;           // on every share

uniform sampler2D spots;  // their densities
uniform vec2 toSpots;
uniform float leastSpotDensity;

uniform vec3 flatColour;

// Linear red, green and blue times the share of the bin that has them, and that share. All are times
// kScale, which keeps faint shares within the precision of half floats.
layout(location = 0) out vec4 light;
const float kScale = 1024.0;

// A spot with too few cells to be seen gets enough light, and shares it among them.
float boost() {
    if (BOOSTS == 0) return gain;
    float density = PICK(spots, (gl_FragCoord.xy + toSpots) / float(SPOT_SIDE)).r;
    return gain * max(1.0, leastSpotDensity / max(density, 1e-20));
}

int countHere() { return int(PICK(counts, gl_FragCoord.xy + toCounts).r); }

#if !AGES

void main() {
    float share = min(1.0, float(countHere()) * sharePerCount * boost());
    light = kScale * share * vec4(flatColour, 1.0);
}

#else

#include "memory.glsl"

uniform sampler2D ramp;  // the theme's, in linear light
uniform vec2 blinkShares;  // of a blinker's tip that is live, and of one that is dead
uniform float farness;     // from 0, where cells are as large as pixels, to 1
uniform float leastTrailShare;
uniform float inheritedTrailStrength;

layout(location = 1) out uint nextMemory;

// Places on the ramp. Thinly spread, a pale colour averages to grey, so far views keep to deeper ones.
const float kFreshTrail = 0.25;
const vec2 kOldAndNewborn = vec2(0.56, 1.0), kOldAndNewbornFromAfar = vec2(0.42, 0.8);

// From afar, a newborn cell counts as so many more, and a trail as this much of itself.
const float kGlow = 3.0, kTrailFromAfar = 0.5;

vec4 rampAt(float place) {
    float texels = float(textureSize(ramp, 0).x);
    return texture(ramp, vec2((place * (texels - 1.0) + 0.5) / texels, 0.5));
}

void main() {
    int count = countHere();
    Memory memory = observe(count);
    nextMemory = pack(memory);

    // What only alternates shows a blend of its two phases, and so does not strobe.
    float youth = float(memory.youth) / float(OLDEST_AGE);
    float calm = max(0.0, 1.0 - 2.0 * youth);
    float swing = float(change(memory.earlierCount, memory.count));
    float cells = max(0.0, float(count) - calm * swing * (swing > 0.0 ? 1.0 - blinkShares.x : blinkShares.y));
    float share = cells * sharePerCount;

    // A bin does not know which of its cells have died. Trails cover about so many for each that lives.
    const float kTrailPerCell = 4.0, kStepsToFullStrength = 4.0;
    float freshness = float(memory.trail) / float(max(trailFrames, 1));
    float trailShare = min(1.0 - share, max(kTrailPerCell * share, leastTrailShare));
    trailShare *= min(1.0, kStepsToFullStrength * freshness) * (memory.isInherited ? inheritedTrailStrength : 1.0);

    float newness = youth * youth;
    share = min(1.0, share * boost() * (1.0 + kGlow * farness * newness));
    trailShare = clamp(trailShare * gain * mix(1.0, kTrailFromAfar, farness), 0.0, 1.0 - share);
    vec2 places = mix(kOldAndNewborn, kOldAndNewbornFromAfar, sqrt(farness));
    vec4 live = rampAt(mix(places.x, places.y, newness));
    light = kScale * (share * live + trailShare * rampAt(kFreshTrail * freshness));
}

#endif
