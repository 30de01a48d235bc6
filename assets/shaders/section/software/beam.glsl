// Sweeping a beam through the grid: all the rays of one tile at once, with none left out.
// Each cross-section of a beam lies within the box round its four corners, and the faces of that box move
// at steady rates. So the beam meets a new layer of cells whenever a face crosses a whole number.
struct Beam {
    vec4 apex;
    mat4 origin, direction;  // a column for each corner
};

struct CellBox { vec4 low, high; };  // both included

// What a beam takes for air.
struct Transparent {
    uint flags;
    vec4 cell;  // such as the lamp that it is aimed at
};

// Where a beam ends. Its material is OUTSIDE if it met nothing, and NOT_UNIFORM if its rays do not all fare alike.
struct BeamHit {
    uint material;
    float t;       // up to which nothing was in its way
    vec4 normal;   // of the plane on which every ray lands
    mat4 at;       // where the corners land
    CellBox beyond;  // the layer that they enter
};

const uint NOT_UNIFORM = OUTSIDE + 1u;
const float MARGIN = 1e-3;  // more than a pixel's ray can stray by rounding
const float MAX_CELLS = 48.0;
const int MAX_LAYERS = 64;
const CellBox ANYWHERE = CellBox(vec4(-1e6), vec4(1e6));

vec4 lowest(mat4 m) { return min(min(m[0], m[1]), min(m[2], m[3])); }
vec4 highest(mat4 m) { return max(max(m[0], m[1]), max(m[2], m[3])); }
mat4 atEachCorner(vec4 v) { return mat4(v, v, v, v); }
vec4 lengthsOf(mat4 m) { return sqrt(vec4(1) * matrixCompMult(m, m)); }

CellBox boxAround(mat4 corners, vec4 margin) {
    return CellBox(floor(lowest(corners) - margin), floor(highest(corners) + margin));
}
CellBox boxUnion(CellBox a, CellBox b) { return CellBox(min(a.low, b.low), max(a.high, b.high)); }
CellBox clampBox(CellBox a, CellBox b) { return CellBox(clamp(a.low, b.low, b.high), clamp(a.high, b.low, b.high)); }
bool contains(CellBox a, CellBox b) { return maxComponent(max(a.low - b.low, b.high - a.high)) <= 0.0; }
bool overlap(CellBox a, CellBox b) { return maxComponent(max(a.low - b.high, b.low - a.high)) <= 0.0; }
CellBox layerOf(CellBox a, bvec4 axis, vec4 layer) { return CellBox(mix(a.low, layer, axis), mix(a.high, layer, axis)); }

// The material that all of `these` share, or NOT_UNIFORM. `room` holds them, and grows if an empty box holds it.
uint uniformMaterial(CellBox these, Transparent clear, inout CellBox room) {
    CellBox grid = CellBox(gridLow - 1.0, gridHigh), needed = clampBox(room, CellBox(gridLow, gridHigh - 1.0)), box;
    bool inside = overlap(these, CellBox(gridLow, gridHigh - 1.0));
    these = clampBox(these, grid);
    vec4 sides = these.high - these.low + 1.0, cell = these.low;
    bool few = sides.x * sides.y * sides.z * sides.w <= MAX_CELLS, enclosed, continuing;
    uint found = NOT_UNIFORM;
    do {
        uint word = wordAt(cells, indexOf(cell, strides)), material = materialOf(word);
        bool empty = word < OCCUPIED;
        if (empty || hasAny(material, clear.flags) || cell == clear.cell) material = AIR;
        if (!empty && (word & HAS_SHAPES) != 0u) material = NOT_UNIFORM;
        ivec4 nibbles = ivec4(0, 4, 8, 12), reaches = ivec4(int(word));
        box = CellBox(cell - vec4(reaches >> nibbles & 15), cell + vec4(reaches >> nibbles + 16 & 15));
        enclosed = empty && inside && contains(box, needed);
        found = enclosed || (few && (cell == these.low || material == found)) ? material : NOT_UNIFORM;
        // Count on like an odometer.
        vec4 full = step(these.high, cell), carry = vec4(1, full.x, full.x * full.y, full.x * full.y * full.z);
        continuing = !enclosed && found != NOT_UNIFORM && full != vec4(1);
        if (continuing) cell = mix(cell + carry, these.low, greaterThan(carry * full, vec4(0)));
    } while (continuing);
    if (enclosed) room = box;
    // Air that reaches the side of the grid goes on for ever.
    if (found == AIR) {
        room.low = mix(room.low, ANYWHERE.low, lessThanEqual(room.low, gridLow));
        room.high = mix(room.high, ANYWHERE.high, greaterThanEqual(room.high, gridHigh - 1.0));
    }
    return found;
}

// When each of four moving faces has gone `far`; never, if it is not moving that way.
vec4 arrivals(vec4 far, vec4 rate) { return mix(vec4(FAR), far / rate, greaterThan(rate, vec4(1e-12))); }

// Follows a beam that starts within `bounds`, among cells of the material `medium`, until t is `limit`.
BeamHit sweep(Beam beam, CellBox bounds, uint medium, Transparent clear, float limit) {
    vec4 low = lowest(beam.origin), high = highest(beam.origin);
    vec4 lowRate = lowest(beam.origin + beam.direction) - low, highRate = highest(beam.origin + beam.direction) - high;
    low -= MARGIN;
    high += MARGIN;
    // It has left the grid once a trailing face has.
    if (medium == AIR) {
        limit = min(limit, minComponent(min(arrivals(gridHigh - low, lowRate), arrivals(high - gridLow, -highRate))));
    }
    CellBox known = clampBox(CellBox(floor(low), floor(high)), bounds), reached;
    bool started = uniformMaterial(known, clear, known) == medium, continuing;

    float t;
    bvec4 axis, rising;
    vec4 layer;
    int stepsLeft = MAX_LAYERS;
    do {
        vec4 up = arrivals(known.high + 1.0 - high, highRate), down = arrivals(low - known.low, -lowRate);
        t = minComponent(min(up, down));
        axis = firstTrue(equal(min(up, down), vec4(t)));
        rising = lessThanEqual(up, down);
        layer = mix(known.low - 1.0, known.high + 1.0, rising);
        // With slack again, or two faces that cross at once could each undo the other's step.
        reached = clampBox(CellBox(floor(low + t * lowRate - MARGIN), floor(high + t * highRate + MARGIN)), known);
        CellBox fresh = layerOf(reached, axis, layer), room = boxUnion(reached, fresh);
        uint material = uniformMaterial(fresh, clear, room);
        continuing = started && material == medium && t < limit && stepsLeft > 0;
        if (continuing) {
            known = room;
            stepsLeft--;
        }
    } while (continuing);

    // Every ray must get to the plane through nothing new, and find the same material behind it.
    vec4 stepSign = vec4(axis) * (2.0 * vec4(rising) - 1.0);
    vec4 closing = stepSign * beam.direction;
    vec4 times = (dot(stepSign, layer + vec4(not(rising))) - stepSign * beam.origin) / max(closing, 1e-6);
    mat4 at = beam.origin + matrixCompMult(beam.direction, outerProduct(vec4(1), times));
    CellBox landed = boxAround(at, vec4(MARGIN)), beyond = layerOf(landed, axis, layer);
    CellBox before = boxUnion(reached, layerOf(landed, axis, layer - stepSign)), spare = beyond;
    bool open = uniformMaterial(before, clear, before) == medium;
    uint material = uniformMaterial(beyond, clear, spare);
    if (!open || minComponent(closing) <= 1e-6) material = NOT_UNIFORM;
    if (t >= limit) material = OUTSIDE;
    return BeamHit(started ? material : NOT_UNIFORM, started ? min(t, limit) : 0.0, -stepSign, at, beyond);
}

// A beam's rays stay within `slope` times their distance from the apex of its middle ray.
struct Cone {
    vec4 apex, direction;
    float slope;
};

Cone coneThrough(vec4 apex, mat4 offsets) {
    mat4 directions = matrixCompMult(offsets, outerProduct(vec4(1), 1.0 / lengthsOf(offsets)));
    vec4 middle = normalize(directions * vec4(1));
    return Cone(apex, middle, maxComponent(lengthsOf(directions - atEachCorner(middle))));
}

bool touchesBall(Cone cone, vec4 centre, float radius) {
    vec4 offset = centre - cone.apex;
    float miss = length(offset - max(dot(offset, cone.direction), 0.0) * cone.direction);
    return miss < radius + cone.slope * (length(offset) + radius);
}

#if SHAPES && !BINNED
// The distances between which the cone's middle ray is inside a shape, grown (1) or shrunk (-1) by the cone's width.
vec2 spanIn(Cone cone, Shape shape, float growth) {
    vec4 size = shape.size;
    float farthest = distance(shape.centre, cone.apex) + (size.y < 0.0 ? size.x : length(size));
    return intersect(cone.apex, cone.direction, shape, growth * (cone.slope * farthest + 10.0 * MARGIN));
}

bool meets(vec2 span, float near, float far) { return span.x < span.y && span.x < far && span.y > near; }
#endif
