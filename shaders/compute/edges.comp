// Fills the margin of one bank of a bounded board, `depth` cells deep, with the cells that are seen
// there and that another bank (or the same) holds. It follows Topology::cellSeenAt().
//
// Macros: GROUP_SIZE, the invocations in a work group; PLANE, KLEIN, CROSS and SPHERE, from Topology::Kind.
#include "invocation.glsl"

// The two may be one texture. A texel that is both read and written keeps the cells that are read.
layout(binding = 0, rgba32ui) uniform uimage2D target;
layout(binding = 1, rgba32ui) uniform readonly uimage2D source;

uniform int kind;
uniform ivec2 size;
uniform ivec2 shift;  // from 0 to size - 1
uniform ivec2 flipped;
uniform int depth;
uniform int bankStart;
uniform int pitch;
uniform ivec2 targetRows;  // a bank's top and bottom on the board
uniform ivec2 sourceRows;

int floorDiv(int value, int divisor) { return value >= 0 ? value / divisor : -1 - (-1 - value) / divisor; }

int carried(int axis, int position, int crossings) {
    if (crossings == 0) return position;
    if (flipped[axis] != 0) {
        position = size[axis] - 1 - shift[axis] - position;
        return position < 0 ? position + size[axis] : position;
    }
    uint side = uint(size[axis]);
    uint stride = crossings > 0 ? uint(shift[axis]) : side - uint(shift[axis]);
    uint moved = uint(position);
    for (int i = abs(crossings); i > 0; --i) moved = moved + stride - (moved + stride >= side ? side : 0u);
    return int(moved);
}

// The cell seen at `at`, whose y is negative beyond a dead edge, and how many follow it in order.
ivec2 seenAt(ivec2 at, out int run) {
    ivec2 crossings = ivec2(floorDiv(at.x, size.x), floorDiv(at.y, size.y));
    ivec2 cell = at - crossings * size;
    // Over a mirrored edge, a row's cells may be seen backwards or down a column.
    bool mirrored = kind == KLEIN || kind == CROSS || kind == SPHERE;
    run = mirrored && crossings.y != 0 ? 1 : size.x - cell.x;
    if (crossings == ivec2(0)) return cell;
    if (kind == PLANE) return ivec2(0, -1);
    ivec2 touched = clamp(at, ivec2(0), size - 1);
    if ((kind == CROSS || kind == SPHERE) && crossings.x != 0 && crossings.y != 0) return touched;
    if (kind == SPHERE) return touched.yx;
    cell = ivec2(carried(0, cell.x, crossings.y), carried(1, cell.y, crossings.x));
    run = min(run, size.x - cell.x);
    return cell;
}

// Replaces the cells of row y from `first` up to `end`, which lie in one texel.
void fill(int y, int first, int end) {
    ivec2 place = folded(bankStart + (y - targetRows.x) * pitch + (first >> 7));
    uvec4 texel = imageLoad(target, place);
    for (int x = first, run; x < end; x += run) {
        ivec2 cell = seenAt(ivec2(x, y), run);
        run = min(min(run, end - x), 32 - max(x & 31, cell.x & 31));
        if (cell.y < sourceRows.x || cell.y >= sourceRows.y) continue;
        uvec4 from = imageLoad(source, folded(bankStart + (cell.y - sourceRows.x) * pitch + (cell.x >> 7)));
        uvec2 pair = (cell.x & 64) != 0 ? from.zw : from.xy;
        uint word = (cell.x & 32) != 0 ? pair.y : pair.x;
        texel ^= (texel ^ (word >> (cell.x & 31) << (x & 31))) & cellsBetween(x & 127, (x & 127) + run);
    }
    imageStore(target, place, texel);
}

// The first invocations take the rows above and below, a column of texels at a time. Then come two for each
// row between. The host's Margins relies on that order.
void main() {
    if (isSpare()) return;
    int number = int(invocation());
    int across = (size.x + depth + 127 >> 7) + 1;
    int y, first, end;
    if (number < 2 * depth * across) {
        int row = number % (2 * depth) - depth;
        y = row < 0 ? targetRows.x + row : targetRows.y + row;
        first = (number / (2 * depth) - 1) * 128;
        end = min(first + 128, size.x + depth);
        first = max(first, -depth);
    } else {
        number -= 2 * depth * across;
        y = targetRows.x + (number >> 1);
        first = (number & 1) == 0 ? -depth : size.x;
        end = first + depth;
    }
    for (; first < end; first = (first | 127) + 1) fill(y, first, min(end, (first | 127) + 1));
}
