// The rule, applied to every bit of a word at once. It takes one word at a time, and no vectors, because a
// compiler keeps to the order that it is given: so few values are alive at once, and none is spilled.
//
// Macros:
//     STARTS_ODD  1 if the pass starts from an odd generation, else 0
//     BY_PAIRS    1 to take Conway's rule two rows at a time, 0 to add up each cell's neighbours
//     EVEN_RULE   optional: the body of nextCells(); without it the rule is Conway's
//     ODD_RULE    optional: the same for odd generations, if the rule alternates

// A word of cells, their neighbours in the row, and the two bits of the sum of each three.
struct Sums {
    uint west, cells, east, ones, twos;
};

// The carry of a + b + c, as a selection, which AMD's GPUs have an instruction for.
uint majority(uint a, uint b, uint c) { return ((a ^ b) & c) | (~(a ^ b) & a); }

Sums sum(uint before, uint cells, uint after) {
    uint west = cells << 1 | before >> 31;
    uint east = cells >> 1 | after << 31;
    return Sums(west, cells, east, west ^ east ^ cells, majority(west, east, cells));
}

// `age` counts generations from the pass's start.
bool isOdd(int age) { return ((age + STARTS_ODD) & 1) != 0; }

#ifdef EVEN_RULE

// Any other rule arrives as the gates that Circuit::compile() made of it.
uint nextCells(bool odd, Sums above, Sums here, Sums below) {
#ifdef ODD_RULE
    if (odd) { ODD_RULE }
#endif
    EVEN_RULE
}

#elif !BY_PAIRS

// Conway's rule, by adding up the neighbours. A cell lives if they come to exactly one two, and it either
// has a one as well or is alive.
uint nextCells(bool odd, Sums above, Sums here, Sums below) {
    uint onesBeside = here.west ^ here.east;
    uint twosBeside = here.west & here.east;
    uint ones = above.ones ^ below.ones ^ onesBeside;
    uint twosCarried = majority(above.ones, below.ones, onesBeside);
    uint oddTwos = above.twos ^ below.twos ^ twosBeside ^ twosCarried;
    uint twosOnOneSide = (above.twos | below.twos) ^ (twosBeside | twosCarried);
    return oddTwos & twosOnOneSide & (ones | here.cells);
}

#endif

#if defined(EVEN_RULE) || !BY_PAIRS

uvec2 nextPair(bool odd, Sums above, Sums upper, Sums lower, Sums below) {
    return uvec2(nextCells(odd, above, upper, lower), nextCells(odd, upper, lower, below));
}

#else

// Conway's rule for the two middle rows of four. Every line has three inputs. p, q and s encode the sum
// of the middle rows, which both results share; t, u and v add an outer row. The circuit is the result of
// a SAT search, so its signals have no simpler meaning.
uint finish(uint p, uint q, uint s, uint t, uint outerTwos, uint cells) {
    uint u = ((t ^ p) & ~q) ^ t;
    uint v = ((s & u) | outerTwos) ^ (u | s);
    return (t | cells) & v;
}

uvec2 nextPair(bool odd, Sums above, Sums upper, Sums lower, Sums below) {
    uint p = ((lower.twos ^ lower.ones) | upper.twos) ^ (lower.ones & ~lower.twos);
    uint q = (upper.ones ^ p) & ~(upper.ones ^ lower.ones);
    uint s = (~(upper.twos & lower.twos) & p) ^ (upper.twos | lower.twos);
    uint first = finish(p, q, s, upper.ones ^ lower.ones ^ above.ones, above.twos, upper.cells);
    uint second = finish(p, q, s, upper.ones ^ lower.ones ^ below.ones, below.twos, lower.cells);
    return uvec2(first, second);
}

uint nextCells(bool odd, Sums above, Sums here, Sums below) {
    return nextPair(odd, above, here, below, below).x;
}

#endif
