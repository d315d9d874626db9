// Copies cells between the board and a buffer. A job's texels start at place.x there, two a row.
//
// Macros: GROUP_SIZE, the invocations in a work group; DRAW and READ, two of the actions. Any other erases.
#include "job.glsl"

layout(std430, binding = 1) restrict buffer Payload { uvec4 payload[]; };

uniform int action;

void main() {
    if (!openJob()) return;
    for (int row = top; row < bottom; ++row) {
        int at = job.place.x + 2 * row + column;
        uvec4 cells = imageLoad(board, texelAt(row));
        if (action == READ) {
            payload[at] = cells & inJob;
        } else {
            imageStore(board, texelAt(row), action == DRAW ? cells | payload[at] : cells & ~payload[at]);
        }
    }
}
