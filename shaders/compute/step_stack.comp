// Steps many generations, in the shape made for hardware. A tile and its margins are a stack of
// invocations that each keep ROWS lines in registers. Every generation they pass their first and last
// lines to each other: through shared memory, or by shuffles if a stack is no more than a subgroup.
//
// Macros, besides those of tile.glsl:
//     DEPTH           the most generations in a pass, and so the rows of a margin; at most 16
//     ROWS            lines that an invocation keeps
//     EACH_ROW(DO)    DO(0) DO(1) and so on, to ROWS - 1
//     STACK_HEIGHT    invocations in a stack
//     STACKS          stacks that share the rows of a tile; 1 unless SHUFFLES
//     SHUFFLES        1 to trade by shuffles, else 0
#if SHUFFLES
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif
#include "line.glsl"

const uint kHeight = uint(STACK_HEIGHT);
const int kRowsKept = STACK_HEIGHT * ROWS - 2 * DEPTH;

// The invocation's own are from 1 to ROWS. The ends of a stack get wrong neighbours, which spoil only the margins.
Line lines[ROWS + 2];

#if SHUFFLES

uint placeInStack() { return gl_LocalInvocationIndex % kHeight; }
uint stackNumber() { return invocation() / kHeight; }

void trade() {
#define SHUFFLE(word)                                         \
    lines[0][word] = subgroupShuffleUp(lines[ROWS][word], 1u); \
    lines[ROWS + 1][word] = subgroupShuffleDown(lines[1][word], 1u);
    EACH_WORD(SHUFFLE)
}

#else

// Neighbouring invocations take neighbouring tiles, so that together they read along a row.
uint placeInStack() { return gl_LocalInvocationIndex / TILES_ABREAST; }
uint stackNumber() { return invocation() / uint(GROUP_SIZE) * TILES_ABREAST + gl_LocalInvocationIndex % TILES_ABREAST; }

// A second copy would save a barrier, but then shared memory would limit how many groups run at once.
shared uint firstLines[kWords][GROUP_SIZE];
shared uint lastLines[kWords][GROUP_SIZE];

void trade() {
    uint me = gl_LocalInvocationIndex;
    uint over = (me + uint(GROUP_SIZE) - TILES_ABREAST) % uint(GROUP_SIZE);
    uint under = (me + TILES_ABREAST) % uint(GROUP_SIZE);
    barrier();
#define GIVE(word)                         \
    firstLines[word][me] = lines[1][word]; \
    lastLines[word][me] = lines[ROWS][word];
    EACH_WORD(GIVE)
    memoryBarrierShared();
    barrier();
#define TAKE(word)                          \
    lines[0][word] = lastLines[word][over]; \
    lines[ROWS + 1][word] = firstLines[word][under];
    EACH_WORD(TAKE)
}

#endif

Line stepped[ROWS + 1];  // the last is to spare, for an odd number of rows

// Down one column of words, a pair of rows at a time.
void stepColumn(bool odd, int word) {
    Sums above = SUM_AT(lines[0], word);
    Sums upper = SUM_AT(lines[1], word);
#define STEP_PAIR(row)                                               \
    if (row % 2 == 0) {                                              \
        Sums lower = SUM_AT(lines[row + 2], word);                   \
        Sums below = SUM_AT(lines[min(row + 3, ROWS + 1)], word);    \
        uvec2 pair = nextPair(odd, above, upper, lower, below);      \
        stepped[row][word] = pair.x;                                 \
        stepped[row + 1][word] = pair.y;                             \
        above = lower;                                               \
        upper = below;                                               \
    }
    EACH_ROW(STEP_PAIR)
}

void stepLines(bool odd) {
#define STEP_COLUMN(word) stepColumn(odd, word);
    EACH_WORD(STEP_COLUMN)
#define KEEP(row) lines[row + 1] = stepped[row];
    EACH_ROW(KEEP)
}

void main() {
    // No early return: every invocation must trade. Spare ones redo the last tile.
    uint number = stackNumber() / uint(STACKS);
    openTile(min(number, tileCount - 1u));
    int firstKept = int(stackNumber() % uint(STACKS)) * kRowsKept;
    int endKept = number < tileCount ? min(firstKept + kRowsKept, tileSize.y) : 0;
    int top = firstKept - DEPTH + int(placeInStack()) * ROWS;

#define LOAD(row) lines[row + 1] = loadLine(top + row);
    EACH_ROW(LOAD)

    for (int age = 0; age < generations; ++age) {
        trade();
#ifdef ODD_RULE
        if (isOdd(age)) stepLines(true); else
#endif
        stepLines(false);
#if DEAD_EDGES
#define CONFINE_ROW(row) lines[row + 1] = confine(top + row, lines[row + 1]);
        if (isNearEdge()) { EACH_ROW(CONFINE_ROW) }
#endif
    }

#define STORE(row) if (top + row >= firstKept && top + row < endKept) storeLine(top + row, lines[row + 1]);
    EACH_ROW(STORE)
    closeTile();
}
