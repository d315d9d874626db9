// A tile of the plane: a slot of 512 texels, two a row. It reports to the host's TilePool where its
// cells live, and where they differ from those it overwrites.
struct AwakeTile {
    int slots[9];  // its neighbours and itself, row by row
    int width, height, westWidth, northHeight;  // less than 256 only across a tube
};

layout(std430, binding = 0) restrict readonly buffer Awake { AwakeTile awake[]; };
layout(std430, binding = 1) restrict buffer Reports { uint reports[]; };

const int kTileSide = 256;
const int kTexelShift = 7;
const int kCellsPerTexel = 1 << kTexelShift;
const int kTexelsPerRow = kTileSide / kCellsPerTexel;
const int kTexelsPerSlot = kTileSide * kTexelsPerRow;

const int kZoneDepth = 64;      // as far as a change can travel in a round
const int kLiveZonesShift = 8;  // a report's low byte is the changed zones, and its next the live ones

// As in TilePool.
const uint kAnywhere = 1u, kWest = 2u, kEast = 4u, kNorth = 8u, kSouth = 16u;

uint tileNumber;
ivec3 northSlots, middleSlots, southSlots;
ivec2 sizeBefore;
uint liveZones = 0u;
uint changedZones = 0u;

void openTile(uint number) {
    tileNumber = number;
    AwakeTile tile = awake[number];
    northSlots = ivec3(tile.slots[0], tile.slots[1], tile.slots[2]);
    middleSlots = ivec3(tile.slots[3], tile.slots[4], tile.slots[5]);
    southSlots = ivec3(tile.slots[6], tile.slots[7], tile.slots[8]);
    tileSize = TUBE != 0 ? ivec2(tile.width, tile.height) : ivec2(kTileSide);
    sizeBefore = TUBE != 0 ? ivec2(tile.westWidth, tile.northHeight) : ivec2(kTileSide);
}

Line confine(int y, Line line) { return line; }

Line load(int y) {
    bool isNorth = y < 0;
    bool isSouth = y >= tileSize.y;
    int row = isNorth ? y + sizeBefore.y : isSouth ? y - tileSize.y : y;
    ivec3 slots = isNorth ? northSlots : isSouth ? southSlots : middleSlots;
    // Where the row starts in the western tile, in this one and in the eastern.
    ivec3 at = slots * kTexelsPerSlot + kTexelsPerRow * (row & (kTileSide - 1));
    uvec4 left = fetch(at.y);
    uvec4 right = fetch(at.y + 1);
    uvec4 east = fetch(at.z);
#if TUBE
    // A tube takes one generation a pass, so it needs only the next cell on either side.
    int last = sizeBefore.x - 1;
    int lastTexel = last >> kTexelShift;
    int lastCell = last & (kCellsPerTexel - 1);
    uvec4 west = fetch(at.x + lastTexel) & cellsBetween(lastCell, lastCell + 1);
    if ((east.x & 1u) != 0u) {
        left |= cellsBetween(tileSize.x, tileSize.x + 1);
        right |= cellsBetween(tileSize.x - kCellsPerTexel, tileSize.x - kCellsPerTexel + 1);
    }
    return lineOf(left, right, haloOf(uvec4(west != uvec4(0) ? ~0u : 0u), east));
#else
    return lineOf(left, right, haloOf(fetch(at.x + 1), east));
#endif
}

// The zones in which a row has cells. Two words are kZoneDepth cells.
uint zonesOf(int y, uvec4 left, uvec4 right) {
    uint west = left.x | left.y;
    uint east = right.z | right.w;
    if ((west | left.z | left.w | right.x | right.y | east) == 0u) return 0u;
    uint zones = kAnywhere;
    zones |= west != 0u ? kWest : 0u;
    zones |= east != 0u ? kEast : 0u;
    zones |= y < kZoneDepth ? kNorth : 0u;
    zones |= y >= kTileSide - kZoneDepth ? kSouth : 0u;
    return zones;
}

void store(int y, Line line) {
    uvec4 left = leftOf(line) & cellsBetween(0, tileSize.x);
    uvec4 right = rightOf(line) & cellsBetween(0, tileSize.x - kCellsPerTexel);
    ivec2 at = folded(middleSlots.y * kTexelsPerSlot + kTexelsPerRow * y);
    liveZones |= zonesOf(y, left, right);
    changedZones |= zonesOf(y, left ^ imageLoad(next, at), right ^ imageLoad(next, at + ivec2(1, 0)));
    imageStore(next, at, left);
    imageStore(next, at + ivec2(1, 0), right);
}

void closeTile() {
    uint report = liveZones << kLiveZonesShift | changedZones;
    if (report != 0u) atomicOr(reports[tileNumber], report);
}
