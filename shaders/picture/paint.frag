// Makes each pixel the average of the colours under it, in linear light, and adds the grid.
// Macros: TAPS, the bins that a pixel can touch along a side, from 1 to 3; NEARS_NEXT_LEVEL, SHEARS, HEXAGONS,
// SLANTED_EDGE, LIFTS, LIGHT_GROUND, GRID, MIXES, GROWS and TRANSPARENT, each 0 or 1; LIGHT_SCALE; BACKGROUND,
// OFF_BOARD, LINE_COLOUR and BOLD_COLOUR, in linear light.
#include "pick.glsl"

uniform sampler2D light;  // from colour.frag; filtered if TAPS is 2
uniform sampler2D laterLight;  // the same for later generations, if it MIXES
flat in float laterPart;

flat in vec4 toBins;  // a scale, and an offset, from pixels
flat in float width;  // of the square that is averaged, in bins
flat in vec2 toPairs;  // an offset, after which the next level's bins begin at even places
flat in float largerWidth;
flat in float nextLevelPart;
flat in vec2 tone;  // the curve is tone.y * log2(1 + tone.x * share)
flat in float coats;  // of ink on a light ground, where the eye would hardly see one thin coat

flat in vec4 toCells;  // a scale, and an offset that is a whole number of bold lines short
flat in float gridStrength;
flat in float boldExtra;  // pixels of width

out vec4 colour;

// Each row of hexagons lies half a cell to the left of the one above.
vec2 mapped(vec4 scaleAndOffset) {
    vec2 at = gl_FragCoord.xy * scaleAndOffset.xy + scaleAndOffset.zw;
    if (SHEARS != 0) at.x += 0.5 * gl_FragCoord.y * scaleAndOffset.y;
    return at;
}

#if SHEARS
#include "hexagons.glsl"
#endif

vec4 average(sampler2D bins, vec2 at) {
#if TAPS == 1
    return PICK(bins, floor(at) + 0.5);
#elif TAPS == 2
    vec2 edge = floor(at + 0.5);
    return texture(bins, (edge + clamp((at - edge) / width, -0.5, 0.5)) / vec2(textureSize(bins, 0)));
#else
    vec2 middle = floor(at) + 0.5;
    vec2 before = max(0.5 - (0.5 + at - middle) / width, 0.0);
    vec2 after = max(0.5 - (0.5 + middle - at) / width, 0.0);
    vec2 own = 1.0 - before - after;
#define BIN(x, y) PICK(bins, middle + vec2(x, y))
#define ROW(y) (before.x * BIN(-1, y) + own.x * BIN(0, y) + after.x * BIN(1, y))
    return before.y * ROW(-1) + own.y * ROW(0) + after.y * ROW(1);
#endif
}

// What average() will give once four of these bins have become one.
vec4 averageOfLarger(sampler2D bins, vec2 at) {
    vec2 edge = 2.0 * floor((at + toPairs) / 2.0 + 0.5) - toPairs;
    vec2 after = clamp((at - edge) / largerWidth + 0.5, 0.0, 1.0);
    vec4 sum = vec4(0.0);
    for (int y = -2; y < 2; ++y) {
        for (int x = -2; x < 2; ++x) {
            vec2 weights = mix(after, 1.0 - after, lessThan(ivec2(x, y), ivec2(0)));
            sum += weights.x * weights.y * PICK(bins, edge + vec2(x, y) + 0.5);
        }
    }
    return sum / 4.0;
}

vec4 filtered(sampler2D bins, vec2 at) {
#if HEXAGONS
    if (TAPS == 1) return averageOfHexagons(bins, at);
    return mix(average(bins, at), averageOfHexagons(bins, at), roundness);
#else
    if (NEARS_NEXT_LEVEL == 0) return average(bins, at);
    return mix(average(bins, at), averageOfLarger(bins, at), nextLevelPart);
#endif
}

#if GROWS
#include "growth.glsl"
#endif

#if SHEARS

vec4 withGrid(vec4 under) {
    return mix(under, vec4(LINE_COLOUR, 1.0), gridStrength * hexagonLineAt(mapped(toCells)));
}

#else

// A line is the first pixel of a cell. A bold one may also take the pixel before that.
vec4 withGrid(vec4 under) {
    const float kCellsBetweenBold = 10.0;
    vec2 at = mapped(toCells);
    vec2 pastLine = (at - floor(at + 0.5)) / toCells.x;
    vec2 pastBold = (at - kCellsBetweenBold * floor(at / kCellsBetweenBold + 0.5)) / toCells.x;
    vec2 line = max(1.0 - abs(pastLine - 0.5), 0.0);
    vec2 bold = clamp(min(pastBold + 0.5 + boldExtra, 1.5 - pastBold), 0.0, 1.0);
    vec4 lined = mix(under, vec4(LINE_COLOUR, 1.0), gridStrength * max(line.x, line.y));
    return mix(lined, vec4(BOLD_COLOUR, 1.0), gridStrength * max(bold.x, bold.y));
}

#endif

#if SLANTED_EDGE

flat in vec4 board;  // two of its corners, in bins

// The part of the pixel that is on the board, for a pixel of that size in bins.
float partOnBoard(vec2 at, float size) {
    vec2 inside = clamp(min(at - board.xy, board.zw - at) / size + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// Close up, the board ends where its hexagons do. Half of the grid's outermost line lies beyond that.
vec4 withEdge(vec4 under, vec2 at) {
    float part = partOnBoard(at, abs(toBins.y));
#if HEXAGONS
    Triangle triangle = triangleAt(at);
    float ofHexagons = 0.0;
    for (int corner = 0; corner < 3; ++corner)
        ofHexagons += triangle.shares[corner] * partOnBoard(triangle.centres[corner], 1.0);
    part = mix(part, ofHexagons, roundness);
#endif
    return mix(TRANSPARENT != 0 ? vec4(0.0) : vec4(OFF_BOARD, 1.0), under, min(2.0 * part, 1.0));
}

#endif

// The standard's power of 1/2.4, as a cubic in the fourth root. That is within a tenth of a level, and quicker.
vec3 toSrgb(vec3 linear) {
    vec3 root = sqrt(sqrt(max(linear, 0.0)));
    vec3 curve = ((-0.131972 * root + 0.943472) * root + 0.260962) * root - 0.072615;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

void main() {
    vec2 at = mapped(toBins);
    vec4 cells = filtered(light, at);
#if MIXES
    cells = mix(cells, filtered(laterLight, at), laterPart);
#endif
#if GROWS
    cells += growth * gatheredLight(at);
#endif
    cells /= float(LIGHT_SCALE);
#if LIFTS
    // The curve changes how much of the pixel the cells seem to cover, and never their hue.
    float shown = tone.y * log2(1.0 + tone.x * cells.a);
    if (LIGHT_GROUND != 0) shown = 1.0 - pow(max(1.0 - shown, 1e-6), coats);
    cells *= shown / max(cells.a, 1e-9);
#endif
    vec4 shade = TRANSPARENT != 0 ? cells : vec4(cells.rgb + (1.0 - cells.a) * BACKGROUND, 1.0);
#if LIFTS
    // Nor does a glow that is too bright to show. With no background, it covers more instead.
    float brightest = max(max(shade.r, shade.g), shade.b);
    shade = vec4(shade.rgb / max(brightest, 1.0), min(max(shade.a, brightest), 1.0));
#endif
#if GRID
    shade = withGrid(shade);
#endif
#if SLANTED_EDGE
    shade = withEdge(shade, at);
#endif
#if TRANSPARENT
    const float kLeastAlpha = 0.5 / 255.0;
    shade.rgb = shade.a < kLeastAlpha ? BACKGROUND : shade.rgb / shade.a;
#endif
    colour = vec4(toSrgb(shade.rgb), shade.a);
}
