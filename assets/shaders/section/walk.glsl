// Walking a ray through the grid. This is Amanatides and Woo's voxel traversal with a fourth axis: find when the
// ray leaves its cell along each axis, and cross the earliest boundary. An air cell's word also says how far the
// air reaches round it (game/render/section/boxes.py), so each step crosses that whole box.
// Positions count from the corner of the home cell, the one nearest the eye, so they stay small and exact.
// Loops test at the bottom, for the reason in docs/rendering.md.

const float FAR = 1e30;

struct Ray {
    vec4 origin, direction;
    vec4 inverseDirection;  // 1 / |direction|
    vec4 stepSign;          // 1 on the axes along which it advances, -1 where it retreats
    vec4 cell;
    vec4 crossed;           // 1 on the axis by which it entered that cell
    uint word;              // that cell's; 0, the smallest empty box, makes `walk` move on from it
    float t;                // how far it has come
};

int steps = 0;  // counted for the benchmark

// Only the first of the marked axes: crossing two at once would slip through a diagonal seam.
bvec4 firstTrue(bvec4 on) {
    return bvec4(on.x, on.y && !on.x, on.z && !(on.x || on.y), on.w && !(on.x || on.y || on.z));
}

// In two parts, each of which a float holds exactly.
int indexOf(vec4 cell, vec4 spacing) {
    return homeIndex + int(cell.x) * int(spacing.x) + int(dot(cell.yzw, spacing.yzw));
}

// A component of 0 or -0, the normal case in an aligned section, advances and never arrives.
void setDirection(inout Ray ray, vec4 direction) {
    ray.direction = direction;
    ray.inverseDirection = 1.0 / max(abs(direction), 1.0 / FAR);
    ray.stepSign = mix(vec4(1), vec4(-1), lessThan(direction, vec4(0)));
}

// When the ray reaches the far side of a cell on each axis.
vec4 exitsFrom(Ray ray, vec4 cell) { return ((cell + 0.5 - ray.origin) * ray.stepSign + 0.5) * ray.inverseDirection; }

Ray rayAlong(vec4 origin, vec4 direction) {
    Ray ray = Ray(origin, direction, direction, direction, vec4(0), vec4(0), 0u, 0.0);
    setDirection(ray, direction);
    return ray;
}

// A ray that has only air to cross until `start`.
// One from outside is brought up to the grid, or left in its border if it misses.
Ray rayFrom(vec4 origin, vec4 direction, float start) {
    Ray ray = rayAlong(origin, direction);
    bvec4 back = lessThan(direction, vec4(0));
    vec4 entries = (mix(gridLow, gridHigh, back) - origin) * ray.stepSign * ray.inverseDirection;
    vec4 exits = (mix(gridHigh, gridLow, back) - origin) * ray.stepSign * ray.inverseDirection;
    ray.t = max(maxComponent(entries), start);
    // On a boundary, the ray is in the cell that it is entering.
    vec4 at = origin + ray.t * direction;
    bvec4 leavingFace = notEqual(vec4(equal(at, floor(at))) * direction, vec4(0));
    bvec4 entering = ray.t > 0.0 ? equal(entries, vec4(ray.t)) : leavingFace;
    ray.crossed = vec4(firstTrue(entering));
    ray.cell = clamp(mix(floor(at), ceil(at) - 1.0, back), gridLow, gridHigh - 1.0);
    ray.word = ray.t < minComponent(exits) ? wordAt(cells, indexOf(ray.cell, strides)) : OCCUPIED | OUTSIDE;
    return ray;
}

// Advances to the next cell that holds anything, or just past `limit`.
void walk(inout Ray ray, float limit) {
    // Mirror the axes along which the ray retreats, so that in the loop it advances along all four.
    vec4 cell = ray.cell * ray.stepSign;
    vec4 origin = (ray.origin - 0.5) * ray.stepSign + 0.5;
    vec4 direction = abs(ray.direction);
    vec4 toFarSide = 1.0 - origin;
    vec4 spacing = strides * ray.stepSign;
    // Where in a word the box's reach lies, on each axis, for the side toward which the ray goes.
    ivec4 nibbles = ivec4(vec4(8, 12, 16, 20) + 8.0 * ray.stepSign);
    bvec4 crossed = bvec4(ray.crossed);
    if (ray.word < OCCUPIED) {
        int stepsLeft = MAX_STEPS;
        do {
            vec4 last = cell + vec4((ivec4(int(ray.word)) >> nibbles) & (15 * SKIPPING));  // of the box
            vec4 exits = (last + toFarSide) * ray.inverseDirection;
            ray.t = minComponent(exits);
            crossed = firstTrue(equal(exits, vec4(ray.t)));
            // Counting along the crossed axis and clamping the others, rounding can neither leak nor stall.
            cell = mix(clamp(floor(origin + ray.t * direction), cell, last), last + 1.0, crossed);
            ray.word = wordAt(cells, indexOf(cell, spacing));
            steps++;
        } while (ray.word < OCCUPIED && (limit == FAR || ray.t <= limit) && --stepsLeft > 0);
    }
    ray.cell = cell * ray.stepSign;
    ray.crossed = vec4(crossed);
    if (ray.word < OCCUPIED || (limit < FAR && ray.t > limit)) ray.word = OCCUPIED | OUTSIDE;
}

uniform bool buried;

// From inside the rock, see through it to the first open space.
void leaveSolid(inout Ray ray) {
    int limit = buried && ray.t == 0.0 ? MAX_STEPS : 0;
    for (int n = 0; n < limit && ray.word >= OCCUPIED && hasAny(ray.word, IS_WHOLE); n++) {
        vec4 exits = exitsFrom(ray, ray.cell);
        ray.t = minComponent(exits);
        ray.crossed = vec4(firstTrue(equal(exits, vec4(ray.t))));
        ray.cell += ray.crossed * ray.stepSign;
        ray.word = wordAt(cells, indexOf(ray.cell, strides));
    }
}
