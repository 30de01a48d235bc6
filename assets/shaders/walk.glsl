// Walking a ray through the grid, an empty box at a time. The words are described in game/render/section/packed.py.
// Positions count from the corner of the home cell, the one nearest the eye, so they stay small and exact.
#if BUFFERED
#define Words usamplerBuffer
uint wordAt(Words table, int index) { return texelFetch(table, index).r; }
#else
#define Words usampler2D
uint wordAt(Words table, int index) {
    return texelFetch(table, ivec2(index & ((1 << ROW_BITS) - 1), index >> ROW_BITS), 0).r;
}
#endif

uniform Words cells;

// Loops here test at the bottom. Software OpenGL runs a loop's whole body once more after a test at the top.

const float FAR = 1e30;

struct Ray {
    vec4 from, way;
    vec4 pace;     // 1 / |way|
    vec4 onward;   // 1 on the axes along which it advances, -1 where it retreats
    vec4 cell;
    vec4 crossed;  // 1 on the axis by which it entered that cell
    uint word;     // that cell's; 0, the smallest empty box, makes `walk` move on from it
    float t;
};

int steps = 0;

float least(vec4 v) { return min(min(v.x, v.y), min(v.z, v.w)); }
float most(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }

// Only the first of the marked axes: crossing two at once would slip through a diagonal seam.
bvec4 firstOf(bvec4 on) {
    return bvec4(on.x, on.y && !on.x, on.z && !(on.x || on.y), on.w && !(on.x || on.y || on.z));
}

// In two parts, each of which a float holds exactly.
int indexOf(vec4 cell, vec4 spacing) {
    return homeIndex + int(cell.x) * int(spacing.x) + int(dot(cell.yzw, spacing.yzw));
}

// A component of 0 or -0, the normal case in an aligned section, advances and never arrives.
void aim(inout Ray ray, vec4 way) {
    ray.way = way;
    ray.pace = 1.0 / max(abs(way), 1.0 / FAR);
    ray.onward = mix(vec4(1), vec4(-1), lessThan(way, vec4(0)));
}

// When the ray reaches the far side of a cell on each axis.
vec4 exitsFrom(Ray ray, vec4 cell) { return ((cell + 0.5 - ray.from) * ray.onward + 0.5) * ray.pace; }

Ray rayAlong(vec4 from, vec4 way) {
    Ray ray = Ray(from, way, way, way, vec4(0), vec4(0), 0u, 0.0);
    aim(ray, way);
    return ray;
}

// A ray that has only air to cross until `start`.
// One from outside is brought up to the grid, or left in its border if it misses.
Ray rayFrom(vec4 from, vec4 way, float start) {
    Ray ray = rayAlong(from, way);
    bvec4 back = lessThan(way, vec4(0));
    vec4 entries = (mix(gridLow, gridHigh, back) - from) * ray.onward * ray.pace;
    vec4 exits = (mix(gridHigh, gridLow, back) - from) * ray.onward * ray.pace;
    ray.t = max(most(entries), start);
    // On a boundary, the ray is in the cell that it is entering.
    vec4 at = from + ray.t * way;
    bvec4 leavingFace = notEqual(vec4(equal(at, floor(at))) * way, vec4(0));
    bvec4 entering = ray.t > 0.0 ? equal(entries, vec4(ray.t)) : leavingFace;
    ray.crossed = vec4(firstOf(entering));
    ray.cell = clamp(mix(floor(at), ceil(at) - 1.0, back), gridLow, gridHigh - 1.0);
    ray.word = ray.t < least(exits) ? wordAt(cells, indexOf(ray.cell, strides)) : OCCUPIED | OUTSIDE;
    return ray;
}

// Advances to the next cell that holds anything, or just past `limit`.
void walk(inout Ray ray, float limit) {
    // Mirror the axes along which the ray retreats, so that in the loop it advances along all four.
    vec4 cell = ray.cell * ray.onward, from = (ray.from - 0.5) * ray.onward + 0.5;
    vec4 way = abs(ray.way), rest = 1.0 - from, spacing = strides * ray.onward;
    ivec4 nibbles = ivec4(vec4(8, 12, 16, 20) + 8.0 * ray.onward);
    bvec4 crossed = bvec4(ray.crossed);
    if (ray.word < OCCUPIED) {
        int left = MAX_STEPS;
        do {
            vec4 last = cell + vec4((ivec4(int(ray.word)) >> nibbles) & (15 * SKIPPING));
            vec4 exits = (last + rest) * ray.pace;
            ray.t = least(exits);
            crossed = firstOf(equal(exits, vec4(ray.t)));
            // Counting along the crossed axis and clamping the others, rounding can neither leak nor stall.
            cell = mix(clamp(floor(from + ray.t * way), cell, last), last + 1.0, crossed);
            ray.word = wordAt(cells, indexOf(cell, spacing));
            steps++;
        } while (ray.word < OCCUPIED && (limit == FAR || ray.t <= limit) && --left > 0);
    }
    ray.cell = cell * ray.onward;
    ray.crossed = vec4(crossed);
    if (ray.word < OCCUPIED || (limit < FAR && ray.t > limit)) ray.word = OCCUPIED | OUTSIDE;
}

uniform bool buried;

// From inside the rock, see through it to the first open space.
void emerge(inout Ray ray) {
    bool sunk = buried && ray.t == 0.0;
    for (int n = 0; sunk && n < MAX_STEPS && ray.word >= OCCUPIED && hasAny(materialOf(ray.word), IS_WHOLE); n++) {
        vec4 exits = exitsFrom(ray, ray.cell);
        ray.t = least(exits);
        ray.crossed = vec4(firstOf(equal(exits, vec4(ray.t))));
        ray.cell += ray.crossed * ray.onward;
        ray.word = wordAt(cells, indexOf(ray.cell, strides));
    }
}
