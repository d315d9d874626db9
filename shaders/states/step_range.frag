// The last stage of Larger than Life: a cell takes its taps into the running sums, as in rules/range_plan.h,
// and the total decides its next state.
// Macros: that of the file below.
#include "list.glsl"

uniform usampler2D board;
uniform usampler2D sums;
uniform ivec2 corner;  // the cell at that of the sums
uniform uint states;

// Parts of the list, from the first item up to the end. A tap is its offset and its factor, and an interval
// its least number and its length.
uniform uvec2 evenTaps, oddTaps;
uniform uvec2 birth, survival;

out uint next;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    uint self = texelFetch(board, cell, 0).r;
    next = self == 0u || self + 1u == states ? 0u : self + 1u;
    if (self > 1u) return;

    uvec2 taps = ((cell.x + cell.y) & 1) == 0 ? evenTaps : oddTaps;
    uint sum = 0u;
    for (uint i = taps.x; i < taps.y; ++i) {
        uvec4 tap = listed(i);
        sum += tap.z * texelFetch(sums, cell - corner + ivec2(tap.xy), 0).r;
    }

    uvec2 intervals = self == 0u ? birth : survival;
    for (uint i = intervals.x; i < intervals.y; ++i) {
        uvec4 interval = listed(i);
        if (sum - interval.x < interval.y) next = 1u;
    }
}
