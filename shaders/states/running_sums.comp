// The second stage of Larger than Life: it replaces numbers by their running sums along one direction. Each
// invocation takes a line. One that leaves at a side goes on from the other, which no difference shows.
//
// Macros: GROUP_SIZE, the invocations in a work group.
#include "invocation.glsl"

layout(r32ui, binding = 0) restrict uniform uimage2D sums;
uniform ivec2 size;  // of the part in use; the image may be larger
uniform ivec2 direction;

ivec2 after(ivec2 place) {
    place += direction;
    if (direction.y != 0) place.x += place.x < 0 ? size.x : place.x >= size.x ? -size.x : 0;
    return place;
}

void main() {
    if (isSpare()) return;
    int line = int(invocation());
    ivec2 place = direction.y == 0 ? ivec2(0, line) : ivec2(line % size.x, line / size.x);

    // There are few lines, so each must have several loads under way. Those past the end do no harm.
    const int kAtOnce = 16;
    uint sum = 0u;
    while (all(lessThan(place, size))) {
        uint numbers[kAtOnce];
        ivec2 ahead = place;
        for (int i = 0; i < kAtOnce; ++i) {
            numbers[i] = imageLoad(sums, ahead).r;
            ahead = after(ahead);
        }
        for (int i = 0; i < kAtOnce; ++i) {
            sum += numbers[i];
            imageStore(sums, place, uvec4(sum));
            place = after(place);
        }
    }
}
