// What a bin remembers from frame to frame. All of it changes by whole steps and runs out, so a picture
// depends on a fixed number of frames before it, and on none that are older.
// Macros: LEVEL_CHANGE; OLDEST_AGE, at most 15.

uniform usampler2D lastMemory;
uniform vec4 toLast;  // a scale, and an offset, from this frame's places to the last frame's
uniform vec2 lastSize;
uniform vec4 seenTwice;  // two corners of the places whose count is known from two frames before
uniform int elapsed;     // 1 if generations have passed since the last frame, else 0
uniform int unknownYouth;
uniform int trailFrames;
uniform int trailFading;  // 1, or 0 if trails last for ever

struct Memory {
    int count, earlierCount;  // their low bits, in this frame and the one before
    int youth;                // OLDEST_AGE after a full change, then one less each frame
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
    return unpack(isWithin(place, vec2(0.0), lastSize) ? PICK(lastMemory, place).r : 0u);
}

// LEVEL_CHANGE is 1 if the last frame's bins were smaller, -1 if they were larger, and otherwise 0.
Memory recall(vec2 place) {
#if LEVEL_CHANGE > 0
    Memory most = Memory(0, 0, 0, 0, false);
    for (int quarter = 0; quarter < 4; ++quarter) {
        Memory part = memoryAt(place + 0.25 * toLast.xy * vec2(quarter % 2 * 2 - 1, quarter / 2 * 2 - 1));
        most.youth = max(most.youth, part.youth);
        most.trail = max(most.trail, part.trail);
    }
    return most;
#else
    Memory memory = memoryAt(place);
#if LEVEL_CHANGE < 0
    // Handed down more than one level, a trail would be a slab.
    if (memory.isInherited || toLast.x < 0.5) memory.trail = 0;
    memory.isInherited = true;
#endif
    return memory;
#endif
}

// Births and deaths mostly cancel, so a bin's count moves by about the root of their number.
int youthAfter(int swing, int count) {
    const float kChangedPerSquare = 2.0, kMostCellsJudged = 512.0;
    float changed = kChangedPerSquare * float(swing * swing) / clamp(float(count), 1.0, kMostCellsJudged);
    return int(float(OLDEST_AGE) * sqrt(min(changed, 1.0)) + 0.5);
}

// The memory of this bin, once it has seen that count.
Memory observe(int count) {
    vec2 place = gl_FragCoord.xy * toLast.xy + toLast.zw;
    Memory memory = recall(place);
    if (LEVEL_CHANGE != 0 || !isWithin(place, vec2(0.0), lastSize)) {
        memory.count = memory.earlierCount = count;
        if (count > 0) memory.youth = max(memory.youth, unknownYouth);
    }
    int sinceLast = change(memory.count, count);

    if (elapsed == 0) {
        if (sinceLast == 0) return memory;
        // An edit. What it erases leaves no trail.
        return Memory(count, count, sinceLast > 0 ? youthAfter(sinceLast, count) : 0, 0, false);
    }

    // Only what differs from two frames before has changed, so a blinker grows old.
    bool isSeenTwice = isWithin(gl_FragCoord.xy, seenTwice.xy, seenTwice.zw);
    int sinceTwo = isSeenTwice ? change(memory.earlierCount, count) : 0;
    memory.youth = max(memory.youth - 1, youthAfter(min(abs(sinceLast), abs(sinceTwo)), count));
    memory.trail = max(memory.trail - trailFading, 0);
    if (sinceTwo != 0) {
        memory.trail = max(trailFrames - (sinceLast == 0 ? trailFading : 0), 0);
        memory.isInherited = false;
    }
    memory.earlierCount = memory.count;
    memory.count = count;
    return memory;
}
