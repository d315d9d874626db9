// Copies one buffer to another, to show how fast the memory is. Each invocation takes 16 bytes.
//
// Macros: GROUP_SIZE, the invocations in a work group.
#include "invocation.glsl"

layout(std430, binding = 0) restrict writeonly buffer Target { uvec4 target[]; };
layout(std430, binding = 1) restrict readonly buffer Source { uvec4 source[]; };

void main() {
    if (isSpare()) return;
    target[invocation()] = source[invocation()];
}
