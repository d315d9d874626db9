// Copies cells between the board and a buffer. A job's texels start at place.x there, two a row.
//
// Macros: GROUP_SIZE, the invocations in a work group.
#include "job.glsl"

layout(std430, binding = 1) restrict buffer Payload { uvec4 payload[]; };

const int kErase = 0, kDraw = 1, kRead = 2;
uniform int action;

void main() {
    if (!openJob()) return;
    for (int row = top; row < bottom; ++row) {
        int at = job.place.x + 2 * row + column;
        uvec4 cells = imageLoad(board, texelAt(row));
        if (action == kRead) {
            payload[at] = cells & inJob;
        } else {
            imageStore(board, texelAt(row), action == kDraw ? cells | payload[at] : cells & ~payload[at]);
        }
    }
}
