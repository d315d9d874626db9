// Steps one generation, which costs only its trip to memory. So with COUNTS it also counts the new cells
// while it has them, and a frame need not read them again.
//
// Macros, besides those of tile.glsl and strip.glsl: COUNTS, 0 or 1.
#include "tile.glsl"

#if COUNTS
#include "tally.glsl"
uniform uint bankRegion;  // if BOUNDED; on the plane each tile is a region
#else
#include "strip.glsl"
int rowsInBin() { return kStripRows; }
void tallyRow(int y, uvec4 cells) {}
void endRowOfBins(int top) {}
#endif

// A texel's words, between the one before and the one after. Their sums are made afresh for each row that
// uses them: there is time for that, and a large rule leaves no registers to keep them in.
#define Span uint[6]

uvec4 loadOnBoard(int column, int y) {
#if DEAD_EDGES
    return load(column, y) & columnsOnBoard(column) & rowOnBoard(y);
#else
    return load(column, y);
#endif
}

Span loadSpan(int column, int y) {
    uvec4 cells = loadOnBoard(column, y);
    return Span(loadOnBoard(column - 1, y).w, cells.x, cells.y, cells.z, cells.w, loadOnBoard(column + 1, y).x);
}

uvec4 nextTexel(Span above, Span here, Span below) {
#define SUM_IN(span, word) sum(span[word - 1], span[word], span[word + 1])
#define NEXT(word) nextCells(isOdd(0), SUM_IN(above, word), SUM_IN(here, word), SUM_IN(below, word))
    return uvec4(NEXT(1), NEXT(2), NEXT(3), NEXT(4));
}

void main() {
    // No early return: every invocation must reach the barriers. Spare ones have no rows.
    openTile(min(tileInDispatch(), tileCount - 1u));
    int column = stripColumn();
    int width = tileSize.x - kCellsPerTexel * column;
    uvec4 inTile = cellsBetween(0, width);
    int bottom = tileInDispatch() < tileCount && width > 0 ? min(stripTop() + kStripRows, tileSize.y) : 0;

#if COUNTS && BOUNDED
    openTally(bankRegion, tileCorner);
#elif COUNTS
    openTally(tileNumber, ivec2(0));
#endif
    Span above = loadSpan(column, stripTop() - 1);
    Span here = loadSpan(column, stripTop());
    for (int top = stripTop(); top < bottom; top += rowsInBin()) {
        for (int y = top; y < min(top + rowsInBin(), bottom); ++y) {
            Span below = loadSpan(column, y + 1);
            uvec4 cells = nextTexel(above, here, below) & inTile;
            store(column, y, cells);
            tallyRow(y, cells);
            above = here;
            here = below;
        }
        endRowOfBins(top);
    }
#if COUNTS
    closeTally();
#endif
    closeTile();
}
