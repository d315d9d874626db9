// Random cells: the same function as Soup::generate(). A job's place is the 64-bit number of the soup's
// word in which its first texel starts, then its 64-bit y, low halves first.
//
// Macros: GROUP_SIZE, the invocations in a work group.
#include "job.glsl"

uniform uvec2 seed;
uniform uint digits;
uniform int places;
uniform int skew;  // how far into the soup's words ours start

const uint kGolden = 0x9E3779B9u;

uvec4 scramble(uvec4 value) {
    value = (value ^ value >> 16) * 0x7FEB352Du;
    value = (value ^ value >> 15) * 0x846CA68Bu;
    return value ^ value >> 16;
}
uint scramble(uint value) { return scramble(uvec4(value)).x; }

uvec4 fourWords(int firstWord, uint rowKey, uint rowOffset) {
    uvec4 carry;
    uvec4 low = uaddCarry(uvec4(job.place.x), uvec4(firstWord + ivec4(0, 1, 2, 3)), carry);
    uvec4 key = scramble(scramble(low ^ rowKey) + uint(job.place.y) + carry) + rowOffset;
    uvec4 cells = uvec4(places == 0 && digits == 1u ? ~0u : 0u);
    for (int place = 0; place < places; ++place) {
        key += kGolden;
        cells = (digits >> place & 1u) != 0u ? cells | scramble(key) : cells & scramble(key);
    }
    return cells;
}

void main() {
    if (!openJob()) return;
    uint seedKey = scramble(scramble(seed.x + kGolden) + seed.y);
    for (int row = top; row < bottom; ++row) {
        uint carry;
        uint y = uaddCarry(uint(job.place.z), uint(row), carry);
        uint rowKey = scramble(scramble(y ^ seedKey) + uint(job.place.w) + carry);
        uint rowOffset = scramble(scramble(y + seed.x) + kGolden);
        uvec4 cells = fourWords(4 * column, rowKey, rowOffset);
        if (skew != 0) {
            uint after = fourWords(4 * column + 4, rowKey, rowOffset).x;
            cells = cells >> skew | uvec4(cells.yzw, after) << (32 - skew);
        }
        imageStore(board, texelAt(row), (imageLoad(board, texelAt(row)) & ~inJob) | (cells & inJob));
    }
}
