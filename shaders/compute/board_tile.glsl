// A tile of a bounded board. Its rows lie in a bank, with a margin that edges.comp has filled. On request it
// reports to the host's BoardSleep where its cells live, and where they differ from those it overwrites.
#include "tile_list.glsl"

layout(std430, binding = 1) restrict buffer Reports { uint reports[]; };  // one for each listed tile

uniform bool isReporting;
uniform int bankStart;  // the texel of the bank's first cell
uniform int pitch;      // texels from a row to the next
uniform ivec2 bankSize;
uniform ivec2 boardRows;  // the board's top and bottom, from the bank's top

// A report has a bit for each of the tile's 4x4 patches that changed, and above those for each that lives.
const int kPatchLevel = 6;
const int kPatchesAcrossTile = kTileSide >> kPatchLevel;
const int kLivePatchesShift = kPatchesAcrossTile * kPatchesAcrossTile;

uint tilePlace;
int tileStart;
ivec2 tileCorner;
uint report = 0u;

void openTile(uint place) {
    tilePlace = place;
    uint number = tileAt(place);
    uint across = uint(bankSize.x + kTileSide - 1) / uint(kTileSide);
    tileCorner = ivec2(number % across, number / across) * kTileSide;
    tileSize = min(bankSize - tileCorner, kTileSide);
    tileStart = bankStart + tileCorner.y * pitch + (tileCorner.x >> kTexelLevel);
}

// Masks for a board with dead edges, beyond which load() may give anything.
uvec4 columnsOnBoard(int column) {
    int left = tileCorner.x + kCellsPerTexel * column;
    return left < 0 ? uvec4(0) : cellsBetween(0, bankSize.x - left);
}

uint rowOnBoard(int y) { return tileCorner.y + y >= boardRows.x && tileCorner.y + y < boardRows.y ? ~0u : 0u; }

// Whether those masks hide anything that a pass can reach.
bool isNearEdge() {
    ivec2 first = tileCorner - generations;
    ivec2 end = tileCorner + kTileSide + generations;
    return first.x < 0 || end.x > bankSize.x || first.y < boardRows.x || end.y > boardRows.y;
}

uvec4 load(int column, int y) {
    int row = clamp(y, -generations, tileSize.y + generations - 1);
    return fetch(tileStart + row * pitch + column);
}

// A bit for each half of a texel that has cells. A half is as wide as a patch.
uint halvesOf(uvec4 cells) { return min(cells.x | cells.y, 1u) | min(cells.z | cells.w, 1u) << 1; }

void store(int column, int y, uvec4 cells) {
    ivec2 at = folded(tileStart + y * pitch + column);
    if (isReporting) {
        uvec4 inTile = cellsBetween(0, tileSize.x - kCellsPerTexel * column);  // the rest is margin
        uint changed = halvesOf((cells ^ imageLoad(next, at)) & inTile);
        uint live = halvesOf(cells & inTile);
        int firstPatch = kPatchesAcrossTile * (y >> kPatchLevel) + (kCellsPerTexel * column >> kPatchLevel);
        report |= (changed | live << kLivePatchesShift) << firstPatch;
    }
    imageStore(next, at, cells);
}

void closeTile() {
    if (report != 0u) atomicOr(reports[firstListed + tilePlace], report);
}
