// Makes each pixel the average of the colours under it, in linear light, and adds the grid.
// Macros: TAPS, the bins that a pixel can touch along a side, from 1 to 3; NEARS_NEXT_LEVEL, LIFTS,
// LIGHT_GROUND and GRID, each 0 or 1; LIGHT_SCALE; BACKGROUND, LINE_COLOUR and BOLD_COLOUR, in linear light.
#include "pick.glsl"

uniform sampler2D light;  // from colour.frag; filtered if TAPS is 2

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

vec4 average(vec2 at) {
#if TAPS == 1
    return PICK(light, floor(at) + 0.5);
#elif TAPS == 2
    vec2 edge = floor(at + 0.5);
    return texture(light, (edge + clamp((at - edge) / width, -0.5, 0.5)) / vec2(textureSize(light, 0)));
#else
    vec2 middle = floor(at) + 0.5;
    vec2 before = max(0.5 - (0.5 + at - middle) / width, 0.0);
    vec2 after = max(0.5 - (0.5 + middle - at) / width, 0.0);
    vec2 own = 1.0 - before - after;
#define BIN(x, y) PICK(light, middle + vec2(x, y))
#define ROW(y) (before.x * BIN(-1, y) + own.x * BIN(0, y) + after.x * BIN(1, y))
    return before.y * ROW(-1) + own.y * ROW(0) + after.y * ROW(1);
#endif
}

// What average() will give once four of these bins have become one.
vec4 averageOfLarger(vec2 at) {
    vec2 edge = 2.0 * floor((at + toPairs) / 2.0 + 0.5) - toPairs;
    vec2 after = clamp((at - edge) / largerWidth + 0.5, 0.0, 1.0);
    vec4 sum = vec4(0.0);
    for (int y = -2; y < 2; ++y) {
        for (int x = -2; x < 2; ++x) {
            vec2 weights = mix(after, 1.0 - after, lessThan(ivec2(x, y), ivec2(0)));
            sum += weights.x * weights.y * PICK(light, edge + vec2(x, y) + 0.5);
        }
    }
    return sum / 4.0;
}

// A line is the first pixel of a cell. A bold one may also take the pixel before that.
vec3 withGrid(vec3 under) {
    const float kCellsBetweenBold = 10.0;
    vec2 at = gl_FragCoord.xy * toCells.xy + toCells.zw;
    vec2 pastLine = (at - floor(at + 0.5)) / toCells.x;
    vec2 pastBold = (at - kCellsBetweenBold * floor(at / kCellsBetweenBold + 0.5)) / toCells.x;
    vec2 line = max(1.0 - abs(pastLine - 0.5), 0.0);
    vec2 bold = clamp(min(pastBold + 0.5 + boldExtra, 1.5 - pastBold), 0.0, 1.0);
    vec3 lined = mix(under, LINE_COLOUR, gridStrength * max(line.x, line.y));
    return mix(lined, BOLD_COLOUR, gridStrength * max(bold.x, bold.y));
}

// The standard's power of 1/2.4, as a cubic in the fourth root. That is within a tenth of a level, and quicker.
vec3 toSrgb(vec3 linear) {
    vec3 root = sqrt(sqrt(max(linear, 0.0)));
    vec3 curve = ((-0.131972 * root + 0.943472) * root + 0.260962) * root - 0.072615;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

void main() {
    vec2 at = gl_FragCoord.xy * toBins.xy + toBins.zw;
    vec4 cells = average(at);
#if NEARS_NEXT_LEVEL
    cells = mix(cells, averageOfLarger(at), nextLevelPart);
#endif
    cells /= float(LIGHT_SCALE);
#if LIFTS
    // The curve changes how much of the pixel the cells seem to cover, and never their hue.
    float shown = tone.y * log2(1.0 + tone.x * cells.a);
    if (LIGHT_GROUND != 0) shown = 1.0 - pow(max(1.0 - shown, 1e-6), coats);
    cells *= shown / max(cells.a, 1e-9);
#endif
    vec3 linear = cells.rgb + (1.0 - cells.a) * BACKGROUND;
#if LIFTS
    linear /= max(max(linear.r, linear.g), max(linear.b, 1.0));  // nor does a glow that is too bright to show
#endif
#if GRID
    linear = withGrid(linear);
#endif
    colour = vec4(toSrgb(linear), 1.0);
}
