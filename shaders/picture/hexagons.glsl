// Close up, hexagonal cells. A hexagon is what lies nearer to its cell's centre than to any other, so a pixel
// can touch only the cells at the corners of the triangle of centres that it lies in.
// It is part of paint.frag, where a bin is then a cell, and a cell is at least two pixels across.

flat in float cellPixels;
flat in float roundness;  // from 0, where a cell is still a rhombus, to 1

struct Triangle {
    vec2 centres[3];
    // For each of those cells, the way from the pixel's middle to its nearest edge, in half widths of a cell.
    // It is 1 at the centre, and negative outside.
    vec3 depths;
    vec3 shares;  // of the pixel
};

// The part of a pixel that is on one side of an edge, when its middle is that far in.
vec3 insideBy(vec3 depths) { return clamp(0.5 + 0.5 * cellPixels * depths, 0.0, 1.0); }

Triangle triangleAt(vec2 at) {
    vec2 first = floor(at - 0.5) + 0.5;
    vec2 way = at - first;
    Triangle triangle;
    triangle.centres = vec2[](first, first + (way.x > way.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)), first + 1.0);
    vec3 nearness = vec3(1.0 - max(way.x, way.y), abs(way.x - way.y), min(way.x, way.y));
    triangle.depths = nearness - max(nearness.yzx, nearness.zxy);
    vec3 shares = insideBy(nearness - nearness.yzx) * insideBy(nearness - nearness.zxy);
    triangle.shares = shares / (shares.x + shares.y + shares.z);
    return triangle;
}

vec4 averageOfHexagons(sampler2D bins, vec2 at) {
    Triangle triangle = triangleAt(at);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 3; ++corner)
        sum += triangle.shares[corner] * PICK(bins, triangle.centres[corner]);
    return sum;
}

// The part of the pixel that a line along the hexagons' edges covers. It is one pixel wide.
float hexagonLineAt(vec2 at) {
    vec3 depths = triangleAt(at).depths;
    return max(1.0 - 0.5 * cellPixels * max(depths.x, max(depths.y, depths.z)), 0.0);
}
