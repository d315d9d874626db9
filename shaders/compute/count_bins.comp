// Counts the live cells in square bins of side 2^level. A job's place is the bin of its first texel, then
// how many cells into that bin the texel starts. No invocation has rows in two bins, except that small
// bins are taken several rows of them at a time.
#include "job.glsl"

layout(binding = 1, r32ui) uniform restrict uimage2D counts;

uniform int level;      // at most 31; larger bins each hold whole jobs
uniform int unitShift;  // as in BinGrid

// SHARED: other invocations add to the same bins.
void record(ivec2 bin, uint count) {
#if SHARED
    if (count != 0u) imageAtomicAdd(counts, bin, ((count - 1u) >> unitShift) + 1u);
#else
    imageStore(counts, bin, uvec4(count));  // outside the image this does nothing
#endif
}

// LEVEL is the level, or 7 for any bin that is as wide as a texel.
const int kSide = 1 << LEVEL;
const int kBitsPerBin = min(kSide, 32);
const uint kBinBits = ~0u >> (32 - kBitsPerBin);

// The live cells in each field of kBitsPerBin bits of each word.
uvec4 countInFields(uvec4 bits) {
    if (LEVEL >= 5) return uvec4(bitCount(bits));
    if (LEVEL >= 1) bits -= bits >> 1 & 0x55555555u;
    if (LEVEL >= 2) bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    if (LEVEL >= 3) bits = (bits + (bits >> 4)) & 0x0F0F0F0Fu;
    if (LEVEL >= 4) bits = (bits + (bits >> 8)) & 0x00FF00FFu;
    return bits;
}

void main() {
    if (!openJob()) return;
    // Even and odd fields are summed apart, which gives each the room of two.
    const uint kEvenFields = LEVEL >= 5 ? ~0u : ~0u / (kBinBits + 2u);
    for (int first = top; first < bottom; first += kSide) {
        uvec4 even = uvec4(0);
        uvec4 odd = uvec4(0);
        for (int row = first; row < min(first + kSide, bottom); ++row) {
            uvec4 fields = countInFields(cellsAt(row));
            even += fields & kEvenFields;
            odd += fields >> (kBitsPerBin & 31) & kEvenFields;
        }
        ivec2 bin = job.place.xy + ivec2(uvec2(job.place.zw + ivec2(128 * column, first)) >> level);
#if LEVEL == 7
        record(bin, even.x + even.y + even.z + even.w);
#elif LEVEL == 6
        record(bin, even.x + even.y);
        record(bin + ivec2(1, 0), even.z + even.w);
#else
        const int kBinsPerWord = 32 / kBitsPerBin;
        const uint kSumBits = LEVEL >= 4 ? ~0u : (kBinBits + 1u) * (kBinBits + 1u) - 1u;
        for (int field = 0; field < kBinsPerWord; ++field) {
            uvec4 sums = ((field & 1) == 0 ? even : odd) >> ((field & ~1) * kBitsPerBin) & kSumBits;
            for (int word = 0; word < 4; ++word) record(bin + ivec2(word * kBinsPerWord + field, 0), sums[word]);
        }
#endif
    }
}
