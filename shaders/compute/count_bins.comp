// Counts the live cells in square bins of side 2^level. A job's place is the bin of its first texel, then
// how many cells into that bin the texel starts. No invocation has rows in two bins, except that small
// bins are taken several rows of them at a time.
//
// Macros:
//     GROUP_SIZE  invocations in a work group
//     LEVEL       the level, or 7 for any bin that is at least as wide as a texel
//     SHARED      1 if several invocations may add to one bin, else 0
#include "job.glsl"

layout(binding = 1, r32ui) uniform restrict uimage2D counts;

uniform int level;      // at most 31; larger bins each hold whole jobs
uniform int unitShift;  // as in BinGrid

void record(ivec2 bin, uint count) {
#if SHARED
    if (count == 0u) return;
    uint units = ((count - 1u) >> unitShift) + 1u;  // rounded up, so that no live cell goes unseen
    imageAtomicAdd(counts, bin, units);
#else
    imageStore(counts, bin, uvec4(count));  // outside the image this does nothing
#endif
}

const int kCellsPerWord = 32;
const int kWordsPerTexel = 4;
const int kCellsPerTexel = kWordsPerTexel * kCellsPerWord;

// A field is the part of a word that lies in one bin.
const int kSide = 1 << LEVEL;
const int kFieldBits = min(kSide, kCellsPerWord);
const int kFieldsPerWord = kCellsPerWord / kFieldBits;

// The low half of every group of 2, 4, 8, 16 and 32 bits.
const uint kLowOf2 = 0x55555555u;
const uint kLowOf4 = 0x33333333u;
const uint kLowOf8 = 0x0F0F0F0Fu;
const uint kLowOf16 = 0x00FF00FFu;
const uint kLowOf32 = 0x0000FFFFu;

// A field is too narrow for the sum of a bin's rows. So even and odd fields are summed apart, which gives
// each sum the room of two.
const uint kEvenFields = uint[](kLowOf2, kLowOf4, kLowOf8, kLowOf16, kLowOf32, ~0u)[min(LEVEL, 5)];
const int kOddFieldShift = kFieldBits % kCellsPerWord;  // a whole word has no odd field
const int kSumBits = min(2 * kFieldBits, kCellsPerWord);
const uint kSumMask = ~0u >> (kCellsPerWord - kSumBits);

// Replaces each field of each word by the number of its live cells.
uvec4 countInFields(uvec4 bits) {
    if (kFieldBits == kCellsPerWord) return uvec4(bitCount(bits));
    if (kFieldBits >= 2) bits -= (bits >> 1) & kLowOf2;
    if (kFieldBits >= 4) bits = (bits & kLowOf4) + ((bits >> 2) & kLowOf4);
    if (kFieldBits >= 8) bits = (bits + (bits >> 4)) & kLowOf8;
    if (kFieldBits >= 16) bits = (bits + (bits >> 8)) & kLowOf16;
    return bits;
}

// The bin that holds the first cell of this invocation's texel in a row.
ivec2 binAt(int row) {
    ivec2 firstBin = job.place.xy;
    ivec2 intoFirstBin = job.place.zw;
    uvec2 cell = uvec2(intoFirstBin + ivec2(kCellsPerTexel * column, row));
    return firstBin + ivec2(cell >> level);
}

// The sum of one field, for each word.
uvec4 sumsOfField(int field, uvec4 even, uvec4 odd) {
    uvec4 sums = (field & 1) == 0 ? even : odd;
    int start = (field >> 1) * kSumBits;
    return (sums >> start) & kSumMask;
}

void main() {
    if (!openJob()) return;
    for (int first = top; first < bottom; first += kSide) {
        uvec4 even = uvec4(0);
        uvec4 odd = uvec4(0);
        for (int row = first; row < min(first + kSide, bottom); ++row) {
            uvec4 fields = countInFields(cellsAt(row));
            even += fields & kEvenFields;
            odd += (fields >> kOddFieldShift) & kEvenFields;
        }
        ivec2 bin = binAt(first);
#if LEVEL == 7
        record(bin, even.x + even.y + even.z + even.w);
#elif LEVEL == 6
        record(bin, even.x + even.y);
        record(bin + ivec2(1, 0), even.z + even.w);
#else
        for (int field = 0; field < kFieldsPerWord; ++field) {
            uvec4 sums = sumsOfField(field, even, odd);
            for (int word = 0; word < kWordsPerTexel; ++word) {
                int binsAlong = word * kFieldsPerWord + field;
                record(bin + ivec2(binsAlong, 0), sums[word]);
            }
        }
#endif
    }
}
