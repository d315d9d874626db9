// Copies tiles of the plane from one bank to another. Each invocation takes a texel.
//
// Macros: GROUP_SIZE, the invocations in a work group.
#include "invocation.glsl"

layout(std430, binding = 4) restrict readonly buffer Copies { ivec2 copies[]; };  // slots: from, and to
layout(binding = 0, rgba32ui) uniform restrict writeonly uimage2D target;
layout(binding = 1, rgba32ui) uniform restrict readonly uimage2D source;

uniform uint firstCopy;

void main() {
    if (isSpare()) return;
    ivec2 slots = copies[firstCopy + invocation() / uint(kTexelsPerTile)];
    ivec2 texels = slots * kTexelsPerTile + int(invocation() % uint(kTexelsPerTile));
    imageStore(target, folded(texels.y), imageLoad(source, folded(texels.x)));
}
