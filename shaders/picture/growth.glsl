// Close up, in slow motion, a newborn cell grows from its middle and a dying one shrinks to it. The square has
// the area that a fade would give it in brightness, so the two look the same from afar.
// It is part of paint.frag, where a bin is then a cell, and a pixel touches at most 2x2 of them.

uniform usampler2D counts;
uniform usampler2D laterCounts;
flat in vec2 toCounts;
flat in float growth;  // 0 for a fade, up to 1

// What a cell's light changes by as it comes to life, or 0 if it neither does that nor dies. `area` is the part
// of it that is live.
vec4 lightOfLife(vec2 middle, out float area) {
    int change = int(PICK(laterCounts, middle + toCounts).r) - int(PICK(counts, middle + toCounts).r);
    area = change > 0 ? laterPart : 1.0 - laterPart;
    return float(change) * (PICK(laterLight, middle) - PICK(light, middle));
}

#if HEXAGONS

// What a pixel gains or loses when the light of each fading cell is gathered into a smaller hexagon.
vec4 gatheredLight(vec2 at) {
    Triangle triangle = triangleAt(at);
    vec4 gain = vec4(0.0);
    for (int corner = 0; corner < 3; ++corner) {
        float area;
        vec4 liveOverDead = lightOfLife(triangle.centres[corner], area);
        float share = triangle.shares[corner];
        float covered = min(insideBy(triangle.depths - 1.0 + sqrt(area))[corner], share);
        float ofSpeck = min(area * cellPixels * cellPixels, 1.0);  // if it is smaller than the pixel
        gain += liveOverDead * (covered * ofSpeck - area * share);
    }
    return gain;
}

#else

// The part of the pixel at `at` that lies in a square.
float coverage(vec2 at, vec2 middle, float side) {
    vec2 first = max(at - 0.5 * width, middle - 0.5 * side);
    vec2 last = min(at + 0.5 * width, middle + 0.5 * side);
    vec2 overlap = max(last - first, 0.0) / width;
    return overlap.x * overlap.y;
}

// What a pixel gains or loses when the light of each fading cell is gathered into its square.
vec4 gatheredLight(vec2 at) {
    vec4 gain = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 middle = floor(at - 0.5) + vec2(corner % 2, corner / 2) + 0.5;
        float area;
        vec4 liveOverDead = lightOfLife(middle, area);
        gain += liveOverDead * (coverage(at, middle, sqrt(area)) - area * coverage(at, middle, 1.0));
    }
    return gain;
}

#endif
