// A tile of the plane: a slot of 512 texels, two a row. It reports to the host's TilePool where its
// cells live, and where they differ from those it overwrites.
struct AwakeTile {
    int slots[9];  // its neighbours and itself, row by row
    int width, height, westWidth, northHeight;  // less than 256 only across a tube
};

layout(std430, binding = 0) restrict readonly buffer Awake { AwakeTile awake[]; };
layout(std430, binding = 1) restrict buffer Reports { uint reports[]; };

uniform uint firstTile;  // in those two

const int kZoneDepth = 64;      // as far as a change can travel in a round
const int kLiveZonesShift = 8;  // a report's low byte is the changed zones, and its next the live ones

// As in TilePool.
const uint kAnywhere = 1u, kWest = 2u, kEast = 4u, kNorth = 8u, kSouth = 16u;

uint tileNumber;
ivec3 northSlots, middleSlots, southSlots;
ivec2 sizeBefore;
uint report = 0u;

void openTile(uint number) {
    tileNumber = firstTile + number;
    AwakeTile tile = awake[tileNumber];
    northSlots = ivec3(tile.slots[0], tile.slots[1], tile.slots[2]);
    middleSlots = ivec3(tile.slots[3], tile.slots[4], tile.slots[5]);
    southSlots = ivec3(tile.slots[6], tile.slots[7], tile.slots[8]);
    tileSize = TUBE != 0 ? ivec2(tile.width, tile.height) : ivec2(kTileSide);
    sizeBefore = TUBE != 0 ? ivec2(tile.westWidth, tile.northHeight) : ivec2(kTileSide);
}

uvec4 load(int column, int y) {
    bool isNorth = y < 0;
    bool isSouth = y >= tileSize.y;
    int row = isNorth ? y + sizeBefore.y : isSouth ? y - tileSize.y : y;
    ivec3 slots = isNorth ? northSlots : isSouth ? southSlots : middleSlots;
    // Where the row starts in the western tile, in this one and in the eastern.
    ivec3 starts = slots * kTexelsPerTile + kTexelsAcrossTile * (row & (kTileSide - 1));
    bool isWest = column < 0;
    bool isEast = column >= kTexelsAcrossTile;
    int lastInWest = sizeBefore.x - 1;
    uvec4 cells = fetch(isWest ? starts.x + (lastInWest >> kTexelLevel) : isEast ? starts.z : starts.y + column);
#if TUBE
    // A tube takes one generation a pass, so it needs only the next cell on either side.
    if (isWest) {
        int last = lastInWest & (kCellsPerTexel - 1);
        return uvec4((cells & cellsBetween(last, last + 1)) != uvec4(0) ? ~0u : 0u);
    }
    int end = tileSize.x - kCellsPerTexel * column;
    if ((fetch(starts.z).x & 1u) != 0u) cells |= cellsBetween(end, end + 1);
#endif
    return cells;
}

// The zones in which a texel has cells. Two words are kZoneDepth cells.
uint zonesOf(int column, int y, uvec4 cells) {
    uint west = cells.x | cells.y;
    uint east = cells.z | cells.w;
    uint zones = kAnywhere;
    zones |= column == 0 && west != 0u ? kWest : 0u;
    zones |= column == 1 && east != 0u ? kEast : 0u;
    zones |= y < kZoneDepth ? kNorth : 0u;
    zones |= y >= kTileSide - kZoneDepth ? kSouth : 0u;
    return (west | east) != 0u ? zones : 0u;
}

void store(int column, int y, uvec4 cells) {
    cells &= cellsBetween(0, tileSize.x - kCellsPerTexel * column);
    ivec2 at = folded(middleSlots.y * kTexelsPerTile + kTexelsAcrossTile * y + column);
    report |= zonesOf(column, y, cells) << kLiveZonesShift;
    report |= zonesOf(column, y, cells ^ imageLoad(next, at));
    imageStore(next, at, cells);
}

void closeTile() {
    if (report != 0u) atomicOr(reports[tileNumber], report);
}
