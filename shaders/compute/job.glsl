// Work on rectangles of cells, the same for a bounded board and for the plane's tiles. Each invocation
// takes one column of texels of a job, and some of its rows.
#include "invocation.glsl"

struct Job {
    int start;       // the texel that holds the top-left cell
    int pitch;       // texels from a row to the next
    int first, end;  // the cells of a row, counted from the start of that texel
    ivec4 place;     // each shader says what this means
    int rows;
};

layout(std430, binding = 0) restrict readonly buffer Jobs { Job jobs[]; };
layout(binding = 0, rgba32ui) uniform restrict uimage2D board;

uniform uvec2 invocationsPerJob;  // across and down
uniform int rowsPerInvocation;

Job job;
uint jobNumber;
int column;       // in texels
int top, bottom;  // this invocation's rows
uvec4 inJob;      // the cells of the column that belong to the job

// False if this invocation has nothing to do.
bool openJob() {
    if (isSpare()) return false;
    uint strip = invocation() / invocationsPerJob.x;
    jobNumber = strip / invocationsPerJob.y;
    job = jobs[jobNumber];
    column = int(invocation() % invocationsPerJob.x);
    top = int(strip % invocationsPerJob.y) * rowsPerInvocation;
    bottom = min(top + rowsPerInvocation, job.rows);
    inJob = cellsBetween(job.first - 128 * column, job.end - 128 * column);
    return top < bottom && 128 * column < job.end;
}

ivec2 texelAt(int row) { return folded(job.start + row * job.pitch + column); }
