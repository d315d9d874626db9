// Gives each bin its colour, from its count and its tint or what it remembers. Close up, a bin is one cell.
// Macros: AGES, TINTS and BOOSTS, each 0 or 1; SPOT_SIDE; LIGHT_SCALE; TINT_BITS; those of memory.glsl;
// FLAT_COLOUR, for cells with neither ages nor tints, and TRAIL_COLOUR.
#include "pick.glsl"  // PICK(texture, place) is the texel at that place

uniform usampler2D counts;
flat in vec2 toCounts;        // an offset from this frame's places
flat in float sharePerCount;  // of a bin's area, times the tone curve's gain

uniform sampler2D spots;  // their densities, filtered
flat in vec2 toSpots;
flat in float leastSpotDensity;

// Linear red, green and blue times the share of the bin that has them, and that share. All are times
// LIGHT_SCALE, which keeps faint shares within the precision of half floats.
layout(location = 0) out vec4 light;

// A spot with too few cells to be seen gets enough light, and shares it among them. Those that are only
// the edge of a dense neighbour get none.
float boost() {
    if (BOOSTS == 0) return 1.0;
    vec2 place = (gl_FragCoord.xy + toSpots) / float(SPOT_SIDE);
    float density = max(PICK(spots, floor(place) + 0.5).r, PICK(spots, place).r);
    return max(1.0, leastSpotDensity / max(density, 1e-20));
}

int countHere() { return int(PICK(counts, gl_FragCoord.xy + toCounts).r); }

#if !AGES

uniform usampler2D tints;  // as in engine/tint.h; they lie as the counts do
flat in vec3 tintFilter;

vec3 colourHere() {
    const int kFullTint = (1 << TINT_BITS) - 1;
    if (TINTS == 0) return FLAT_COLOUR;
    int tint = int(PICK(tints, gl_FragCoord.xy + toCounts).r);
    vec3 root = vec3(ivec3(tint, tint >> TINT_BITS, tint >> 2 * TINT_BITS) & kFullTint) / float(kFullTint);
    return root * root * tintFilter;
}

void main() {
    float share = min(1.0, float(countHere()) * sharePerCount * boost());
    light = float(LIGHT_SCALE) * share * vec4(colourHere(), 1.0);
}

#else

#include "memory.glsl"

// For each youth, a live cell's colour, and in alpha the number of cells that it counts as.
uniform sampler2D ages;
flat in float afterglow;  // of a blinker's dead tip; a live one has kBlink
flat in float leastTrailShare;
flat in float inheritedTrailStrength;

layout(location = 1) out uint nextMemory;

void main() {
    int count = countHere();
    Memory memory = observe(count);
    nextMemory = pack(memory);

    // What only alternates shows a blend of its two phases, and so does not strobe.
    const float kBlink = 0.5;
    float youth = float(memory.youth);
    float calm = max(0.0, 1.0 - youth / (0.5 * float(kFullYouth)));
    float swing = float(change(memory.earlierCount, memory.count));
    float cells = max(0.0, float(count) - calm * swing * (swing > 0.0 ? 1.0 - kBlink : afterglow));
    float share = cells * sharePerCount;

    // A bin does not know how many of its cells have trails, so that is a guess from the live ones. Close up
    // a trail is all of a dead cell. The square makes it seem to fade evenly.
    float freshness = float(memory.trail) / float(max(TRAIL_FRAMES, 1));
    float strength = freshness * freshness * (memory.isInherited ? inheritedTrailStrength : 1.0);
    float trailShare = max(share, leastTrailShare);

    vec4 age = texture(ages, vec2((youth + 0.5) / float(kFullYouth + 1), 0.5));
    share = min(1.0, share * boost() * age.a);
    trailShare = strength * min(trailShare, 1.0 - share);
    light = float(LIGHT_SCALE) * (share * vec4(age.rgb, 1.0) + trailShare * vec4(TRAIL_COLOUR, 1.0));
}

#endif
