// The population and bounds of each job.
//
// Macros: GROUP_SIZE, the invocations in a work group.
#include "job.glsl"

struct Tally {
    uint low, high;  // of the population
    int left, top, right, bottom;
};

layout(std430, binding = 1) restrict buffer Tallies { Tally tallies[]; };

void main() {
    if (!openJob()) return;
    uint population = 0u;
    uvec4 columns = uvec4(0);
    ivec2 rows = ivec2(bottom, top);
    for (int row = top; row < bottom; ++row) {
        uvec4 cells = cellsAt(row);
        ivec4 counts = bitCount(cells);
        population += uint(counts.x + counts.y + counts.z + counts.w);
        columns |= cells;
        if (cells != uvec4(0)) rows = ivec2(min(rows.x, row), row + 1);
    }
    if (population == 0u) return;

    ivec2 span = ivec2(128, 0);
    for (int i = 0; i < 4; ++i) {
        if (columns[i] != 0u) span = ivec2(min(span.x, 32 * i + findLSB(columns[i])), 32 * i + findMSB(columns[i]) + 1);
    }
    if (atomicAdd(tallies[jobNumber].low, population) + population < population) atomicAdd(tallies[jobNumber].high, 1u);
    atomicMin(tallies[jobNumber].left, 128 * column + span.x);
    atomicMin(tallies[jobNumber].top, rows.x);
    atomicMax(tallies[jobNumber].right, 128 * column + span.y);
    atomicMax(tallies[jobNumber].bottom, rows.y);
}
