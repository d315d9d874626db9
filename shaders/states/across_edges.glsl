// Reads a board that has a texel for each cell's state, as it is seen across its edges.
// Macros: EDGES, one of the five below.
#define DEAD 0
#define TORUS 1
#define KLEIN 2
#define CROSS 3
#define SPHERE 4

uniform usampler2D board;
uniform ivec2 shift;    // along each axis, over the two edges that run along it
uniform ivec2 flipped;  // 1 for an axis that those edges reverse

// Only on a torus with no shift may the place be more than a step off the board.
uint stateAt(ivec2 place) {
    ivec2 size = textureSize(board, 0);
    ivec2 crossed = ivec2(greaterThanEqual(place, size)) - ivec2(lessThan(place, ivec2(0)));
    if (crossed != ivec2(0)) {
        if (EDGES == DEAD) return 0u;
        bool isCorner = crossed.x != 0 && crossed.y != 0;
        if (EDGES >= CROSS && isCorner) {
            place -= crossed;
        } else if (EDGES == SPHERE) {
            place = (place - crossed).yx;
        } else {
            if (crossed.y != 0) place.x = flipped.x == 1 ? size.x - 1 - shift.x - place.x : place.x + crossed.y * shift.x;
            if (crossed.x != 0) place.y = flipped.y == 1 ? size.y - 1 - shift.y - place.y : place.y + crossed.x * shift.y;
            const int kLaps = 8;  // so that nothing negative is divided
            place = (place + kLaps * size) % size;
        }
    }
    return texelFetch(board, place, 0).r;
}

uint stateBeside(int right, int down) { return stateAt(ivec2(gl_FragCoord.xy) + ivec2(right, down)); }
