// The rule, applied to every bit of a word at once.

// 256 cells of a row in eight words, then a halo word: its low half is the 16 cells to their east, and
// its high half the 16 to their west. So the nine words form a ring. Each generation spoils one more
// cell on either side of the seam in the halo, and the 256 stay right for 16 generations.
struct Line {
    uvec3 a, b, c;
};

Line lineOf(uvec4 left, uvec4 right, uint halo) {
    return Line(left.xyz, uvec3(left.w, right.xy), uvec3(right.zw, halo));
}
uvec4 leftOf(Line line) { return uvec4(line.a, line.b.x); }
uvec4 rightOf(Line line) { return uvec4(line.b.yz, line.c.xy); }
uint haloOf(uvec4 west, uvec4 east) { return (west.w & 0xFFFF0000u) | (east.x & 0xFFFFu); }

// Three words of cells, their neighbours in the row, and the two bits of the sum of each three.
struct Sums {
    uvec3 west, cells, east, ones, twos;
};

struct SummedLine {
    Sums a, b, c;
};

Sums sum(uint before, uvec3 cells, uint after) {
    uvec3 west = cells << 1 | uvec3(before, cells.xy) >> 31;
    uvec3 east = cells >> 1 | uvec3(cells.yz, after) << 31;
    return Sums(west, cells, east, west ^ cells ^ east, ((west ^ cells) & east) ^ (west & cells));
}

SummedLine sum(Line line) {
    return SummedLine(sum(line.c.z, line.a, line.b.x), sum(line.a.z, line.b, line.c.x), sum(line.b.z, line.c, line.a.x));
}

#ifdef EVEN_RULE

// Any other rule arrives as the gates that Circuit::compile() made of it.
uvec3 nextCells(bool odd, Sums above, Sums here, Sums below) {
#ifdef ODD_RULE
    if (odd) { ODD_RULE }
#endif
    EVEN_RULE
}

void nextPair(bool odd, Sums above, Sums upper, Sums lower, Sums below, out uvec3 first, out uvec3 second) {
    first = nextCells(odd, above, upper, lower);
    second = nextCells(odd, upper, lower, below);
}

#else

// Conway's rule for the two middle rows of four. Every line has three inputs, which is one instruction
// on most GPUs. p, q and s encode the sum of the middle rows, which both results share; t, u and v add
// an outer row. The circuit is the result of a SAT search, so its signals have no simpler meaning.
uvec3 finish(uvec3 p, uvec3 q, uvec3 s, uvec3 t, uvec3 outerTwos, uvec3 cells) {
    uvec3 u = ((t ^ p) & ~q) ^ t;
    uvec3 v = ((s & u) | outerTwos) ^ (u | s);
    return (t | cells) & v;
}

void nextPair(bool odd, Sums above, Sums upper, Sums lower, Sums below, out uvec3 first, out uvec3 second) {
    uvec3 p = ((lower.twos ^ lower.ones) | upper.twos) ^ (lower.ones & ~lower.twos);
    uvec3 q = (upper.ones ^ p) & ~(upper.ones ^ lower.ones);
    uvec3 s = (~(upper.twos & lower.twos) & p) ^ (upper.twos | lower.twos);
    first = finish(p, q, s, upper.ones ^ lower.ones ^ above.ones, above.twos, upper.cells);
    second = finish(p, q, s, upper.ones ^ lower.ones ^ below.ones, below.twos, lower.cells);
}

#endif

// Takes two more lines. `first` and `second` become the next generation of the line before them and of
// `first`, and `above` and `upper` move down by two. `age` counts generations from the pass's start.
void advance(int age, inout SummedLine above, inout SummedLine upper, inout Line first, inout Line second) {
    bool odd = ((age + STARTS_ODD) & 1) != 0;
    SummedLine lower = sum(first);
    SummedLine below = sum(second);
    nextPair(odd, above.a, upper.a, lower.a, below.a, first.a, second.a);
    nextPair(odd, above.b, upper.b, lower.b, below.b, first.b, second.b);
    nextPair(odd, above.c, upper.c, lower.c, below.c, first.c, second.c);
    above = lower;
    upper = below;
}
