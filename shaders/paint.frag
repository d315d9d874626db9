// Turns heat into colours: crisp cells, grid lines, and the theme's ramp.
// Macros: BLEND_EDGES, GRID and INDEXED (for heat, in place of colours), each 0 or 1.
#include "pick.glsl"

uniform sampler2D heat;  // filtered if BLEND_EDGES
uniform sampler2D ramp;

uniform vec4 toHeat;  // a scale, and an offset, from pixels
uniform float zoom;   // pixels for each value of heat
uniform float gridStrength;

out vec4 colour;

const float kGridHeat = 22.0 / 255.0;

void main() {
    vec2 at = gl_FragCoord.xy * toHeat.xy + toHeat.zw;
#if BLEND_EDGES
    // A pixel that lies across an edge takes its share of each side, so nothing shimmers as the view moves.
    vec2 edge = floor(at + 0.5);
    float value = texture(heat, (edge + clamp((at - edge) * zoom, -0.5, 0.5)) / vec2(textureSize(heat, 0))).r;
#else
    float value = PICK(heat, floor(at) + 0.5).r;
#endif
#if GRID
    // A line is the first pixel of a cell.
    vec2 line = max(1.0 - abs((at - floor(at + 0.5)) * zoom - 0.5), 0.0);
    value = mix(value, kGridHeat, gridStrength * max(line.x, line.y));
#endif
#if INDEXED
    colour = vec4(value);
#else
    colour = texture(ramp, vec2((floor(value * 255.0 + 0.5) + 0.5) / 256.0, 0.5));
#endif
}
