// What a bin remembers from frame to frame. All of it changes by whole steps and runs out, so a picture
// depends on a fixed number of frames before it, and on none that are older.
// Macros: MOTION, one of the four below; TRAIL_FRAMES; TRAIL_FADING, which is 0 if trails last for ever.

// How this frame's bins lie against those before.
#define AT_REST 0
#define MOVED 1
#define LARGER 2
#define SMALLER 3

uniform usampler2D lastMemory;
flat in int ageing;  // the youth lost since the last frame; 0 if no generations have passed

// Unless AT_REST.
flat in vec3 toLast;  // an offset, and a scale, from this frame's places to the last frame's
flat in vec2 lastSize;
flat in vec4 seenTwice;  // two corners of the places whose count is known from two frames before
flat in int unknownYouth;

const int kFullYouth = 15;

struct Memory {
    int count, earlierCount;  // their low bits, in this frame and the one before
    int youth;                // kFullYouth when all its cells have changed, then one less each frame
    int trail;                // the frames that it has left
    bool isInherited;         // the trail is that of a larger bin, so it has the wrong shape
};

// From the lowest: 7 bits, 7, 4, 13 and 1.
const int kCountMask = 127;

uint pack(Memory memory) {
    int counts = (memory.count & kCountMask) | (memory.earlierCount & kCountMask) << 7;
    return uint(counts | memory.youth << 14 | memory.trail << 18) | uint(memory.isInherited) << 31;
}

Memory unpack(uint word) {
    int bits = int(word);
    return Memory(bits & kCountMask, bits >> 7 & kCountMask, bits >> 14 & 15, bits >> 18 & 8191, bits < 0);
}

// From -64 to 63. A larger change gives some other number, which is seldom small.
int change(int from, int to) { return ((to - from + 64) & kCountMask) - 64; }

bool isWithin(vec2 place, vec2 first, vec2 end) {
    vec2 margins = min(place - first, end - place);
    return min(margins.x, margins.y) > 0.0;
}

Memory memoryAt(vec2 place) {
    return unpack(PICK(lastMemory, place).r * uint(isWithin(place, vec2(0.0), lastSize)));
}

// The last frame's memory of this bin. Counts that were not seen are taken to be like the present one.
Memory recall(int count) {
    if (MOTION == AT_REST) return unpack(PICK(lastMemory, gl_FragCoord.xy).r);

    vec2 place = gl_FragCoord.xy * toLast.z + toLast.xy;
    Memory last = memoryAt(place);
    if (MOTION == LARGER) {
        int youthOfCells = 0, cells = 0;
        for (int quarter = 0; quarter < 4; ++quarter) {
            Memory part = memoryAt(place + 0.25 * toLast.z * vec2(quarter % 2 * 2 - 1, quarter / 2 * 2 - 1));
            youthOfCells += part.youth * part.count;
            cells += part.count;
            last.trail = max(last.trail, part.trail);
        }
        last.youth = int(float(youthOfCells) / float(max(cells, 1)) + 0.5);
        last.isInherited = false;
    }
    if (MOTION == SMALLER) {
        // Handed down more than one level, a trail would be a slab.
        if (last.isInherited || toLast.z < 0.5) last.trail = 0;
        last.isInherited = true;
    }
    bool wasInView = isWithin(place, vec2(0.0), lastSize);
    if (!wasInView && count > 0) last.youth = unknownYouth;
    if (!wasInView || MOTION != MOVED) last.count = count;
    if (!isWithin(gl_FragCoord.xy, seenTwice.xy, seenTwice.zw)) {
        // Until a change could be seen, the bin grows no older.
        last.earlierCount = count;
        last.youth += last.youth > 0 ? ageing : 0;
    }
    return last;
}

// Births and deaths mostly cancel, so a bin's count moves by about the root of their number.
int youthAfter(int swing, int count) {
    const float kMostCellsJudged = 512.0;  // in keeping with the range of change()
    float inRoots = float(swing) * inversesqrt(clamp(float(count), 1.0, kMostCellsJudged));
    return min(int(inRoots * float(kFullYouth) + 0.5), kFullYouth);
}

// The memory of this bin, once it has seen that count.
Memory observe(int count) {
    Memory last = recall(count);
    int sinceLast = change(last.count, count);
    int sinceTwo = change(last.earlierCount, count);

    // Only what differs from two frames before has changed, so a blinker grows old.
    int youth = max(last.youth - ageing, youthAfter(min(abs(sinceLast), abs(sinceTwo)), count));
    int newTrail = sinceLast != 0 ? TRAIL_FRAMES : TRAIL_FRAMES - TRAIL_FADING;
    int trail = max(sinceTwo != 0 ? newTrail : last.trail - TRAIL_FADING, 0);
    if (ageing != 0) return Memory(count, last.count, youth, trail, last.isInherited && sinceTwo == 0);

    // With no time passing, a change is an edit. What it erases leaves no trail.
    return sinceLast == 0 ? last : Memory(count, count, sinceLast > 0 ? kFullYouth : 0, 0, false);
}
