// Counts the cells of strips as they go by: in square bins for a picture, and for the population and the
// bounds. A tile is added up in shared memory, so that only its total reaches the rest of the GPU.
//
//     openTally(region, corner);
//     for each run of rowsInBin() rows: { for each row: tallyRow(y, cells);  endRowOfBins(top); }
//     closeTally();
//
// The first and the last have barriers, so every invocation must call them.
#include "strip.glsl"

// A bank or a part of one, or a tile of the plane.
struct Region {
    int start;  // the texel of the top-left cell
    int pitch;  // texels from a row to the next
    ivec2 size;
    ivec2 firstBin;      // the one that holds that cell
    ivec2 intoFirstBin;  // in cells
    uint firstTally;     // its tiles take these in turn, so that those at work do not contend for one
    uint tallyCount;
};

struct Tally {
    uint low, high;                // of the population
    int left, top, right, bottom;  // from the region's corner
};

layout(std430, binding = 2) restrict readonly buffer Regions { Region regions[]; };
layout(std430, binding = 3) restrict buffer Tallies { Tally tallies[]; };
layout(binding = 2, r32ui) uniform restrict uimage2D bins;  // zeros to begin with

uniform ivec2 gridSize;      // in bins; zero if none are wanted
uniform int level;           // a bin's side is 2^level; at most 31, since larger bins each hold whole regions
uniform int unitShift;       // as in BinGrid
uniform bool binsAreShared;  // by several tiles

// Bins that are larger than a strip are added up here. A tile has at most 4x4 of them.
const int kBinsAcrossTile = 4;
shared uint largeBins[TILES_ABREAST][kBinsAcrossTile * kBinsAcrossTile];
shared Tally tileTallies[TILES_ABREAST];

uint regionNumber;
ivec2 cornerInRegion;  // the tile's
ivec2 tileBin;         // the one that holds that corner

// Of the strip so far.
uvec2 halfPopulations = uvec2(0);  // in its left and right halves
uvec4 liveColumns = uvec4(0);
uint liveRows = 0u;

// A field is the part of a word that lies in one bin. It is too narrow for the sum of the bin's rows, so
// even and odd fields are summed apart, which gives each sum the room of two.
uvec4 evenFields = uvec4(0);
uvec4 oddFields = uvec4(0);

// The low half of every group of 2, 4, 8, 16 and 32 bits.
const uint kLowOf2 = 0x55555555u;
const uint kLowOf4 = 0x33333333u;
const uint kLowOf8 = 0x0F0F0F0Fu;
const uint kLowOf16 = 0x00FF00FFu;
const uint kLowOf32 = 0x0000FFFFu;

int rowsInBin() { return 1 << min(level, kStripLevel); }
int placeInTile() { return stripTop() / kStripRows * kTexelsAcrossTile + stripColumn(); }

void addToBin(ivec2 binInTile, uint count) {
    ivec2 bin = tileBin + binInTile;
    if (count == 0u || any(greaterThanEqual(uvec2(bin), uvec2(gridSize)))) return;
    if (binsAreShared) {
        uint units = ((count - 1u) >> unitShift) + 1u;  // rounded up, so that no live cell goes unseen
        imageAtomicAdd(bins, bin, units);
    } else {
        imageStore(bins, bin, uvec4(count));
    }
}

void openTally(uint region, ivec2 corner) {
    regionNumber = region;
    cornerInRegion = corner;
    tileBin = regions[region].firstBin + ivec2(uvec2(regions[region].intoFirstBin + corner) >> level);
    largeBins[tileInGroup()][placeInTile()] = 0u;
    if (placeInTile() == 0) tileTallies[tileInGroup()] = Tally(0u, 0u, kTileSide, kTileSide, 0, 0);
    memoryBarrierShared();
    barrier();
}

// For fields of less than a word: replaces each by the number of its live cells.
uvec4 countInFields(uvec4 bits) {
    if (level >= 1) bits -= (bits >> 1) & kLowOf2;
    if (level >= 2) bits = (bits & kLowOf4) + ((bits >> 2) & kLowOf4);
    if (level >= 3) bits = (bits + (bits >> 4)) & kLowOf8;
    if (level >= 4) bits = (bits + (bits >> 8)) & kLowOf16;
    return bits;
}

void tallyRow(int y, uvec4 cells) {
    uvec4 counts = uvec4(bitCount(cells));
    halfPopulations += counts.xz + counts.yw;
    liveColumns |= cells;
    liveRows |= uint(cells != uvec4(0)) << (y % kStripRows);
    if (level < kStripLevel) {
        uint evenMask = level == 0 ? kLowOf2 : level == 1 ? kLowOf4 : level == 2 ? kLowOf8 : level == 3 ? kLowOf16 : kLowOf32;
        uvec4 fields = countInFields(cells);
        evenFields += fields & evenMask;
        oddFields += (fields >> rowsInBin()) & evenMask;
    } else {
        evenFields += counts;
    }
}

void endRowOfBins(int top) {
    if (level > kStripLevel) return;
    int fieldsInWord = kCellsPerWord >> level;
    int sumBits = min(2 << level, kCellsPerWord);
    uint sumMask = ~0u >> (kCellsPerWord - sumBits);
    ivec2 first = ivec2(kCellsPerTexel * stripColumn(), top) >> level;
    bool hasCells = (evenFields | oddFields) != uvec4(0);
    int row = tileBin.y + first.y;
    int column = tileBin.x + first.x;
    bool isInView = row >= 0 && row < gridSize.y && column + (kCellsPerTexel >> level) > 0 && column < gridSize.x;
    for (int field = 0; hasCells && isInView && field < fieldsInWord; ++field) {
        uvec4 sums = ((field & 1) == 0 ? evenFields : oddFields) >> (field >> 1) * sumBits & sumMask;
        addToBin(first + ivec2(field, 0), sums.x);
        addToBin(first + ivec2(field + fieldsInWord, 0), sums.y);
        addToBin(first + ivec2(field + 2 * fieldsInWord, 0), sums.z);
        addToBin(first + ivec2(field + 3 * fieldsInWord, 0), sums.w);
    }
    evenFields = uvec4(0);
    oddFields = uvec4(0);
}

void addStripToTile() {
    uint tile = tileInGroup();
    ivec2 corner = ivec2(kCellsPerTexel * stripColumn(), stripTop());
    ivec2 span = ivec2(kCellsPerTexel, 0);
    for (int word = 0; word < 4; ++word) {
        ivec2 inWord = ivec2(findLSB(liveColumns[word]), findMSB(liveColumns[word]) + 1) + kCellsPerWord * word;
        if (liveColumns[word] != 0u) span = ivec2(min(span.x, inWord.x), inWord.y);
    }
    atomicAdd(tileTallies[tile].low, halfPopulations.x + halfPopulations.y);
    atomicMin(tileTallies[tile].left, corner.x + span.x);
    atomicMax(tileTallies[tile].right, corner.x + span.y);
    atomicMin(tileTallies[tile].top, corner.y + findLSB(liveRows));
    atomicMax(tileTallies[tile].bottom, corner.y + findMSB(liveRows) + 1);

    if (level <= kStripLevel) return;
    int row = corner.y >> level;
    ivec2 columns = ivec2(corner.x, corner.x + kCellsPerTexel / 2) >> level;
    atomicAdd(largeBins[tile][kBinsAcrossTile * row + columns.x], halfPopulations.x);
    atomicAdd(largeBins[tile][kBinsAcrossTile * row + columns.y], halfPopulations.y);
}

void addTileToRegion(Tally tile) {
    Region region = regions[regionNumber];
    uint at = region.firstTally + tileInDispatch() % region.tallyCount;
    uint before = atomicAdd(tallies[at].low, tile.low);
    if (before + tile.low < before) atomicAdd(tallies[at].high, 1u);
    atomicMin(tallies[at].left, cornerInRegion.x + tile.left);
    atomicMin(tallies[at].top, cornerInRegion.y + tile.top);
    atomicMax(tallies[at].right, cornerInRegion.x + tile.right);
    atomicMax(tallies[at].bottom, cornerInRegion.y + tile.bottom);
}

void closeTally() {
    if (liveRows != 0u) addStripToTile();
    memoryBarrierShared();
    barrier();
    int place = placeInTile();
    addToBin(ivec2(place % kBinsAcrossTile, place / kBinsAcrossTile), largeBins[tileInGroup()][place]);
    if (place == 0 && tileTallies[tileInGroup()].low != 0u) addTileToRegion(tileTallies[tileInGroup()]);
}
