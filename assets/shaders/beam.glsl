// Sweeping a beam through the grid: all the rays of one tile at once, with none left out.
// Each cross-section of a beam lies within the box round its four corners, and the faces of that box move
// at steady rates. So the beam meets a new layer of cells whenever a face crosses a whole number.
struct Beam {
    vec4 apex;
    mat4 from, way;  // a column for each corner
};

struct Cells { vec4 low, high; };  // both included

// What a beam takes for air.
struct Clear {
    uint flags;
    vec4 cell;  // such as the lamp that it is aimed at
};

// Where a beam ends. Its kind is OUTSIDE if it met nothing, and VARIOUS if its rays do not all fare alike.
struct Landing {
    uint kind;
    float t;       // up to which nothing was in its way
    vec4 normal;   // of the plane on which every ray lands
    mat4 at;       // where the corners land
    Cells beyond;  // the layer that they enter
};

const uint VARIOUS = OUTSIDE + 1u;
const float SLACK = 1e-3;  // more than a pixel's ray can stray by rounding
const float MOST_CELLS = 48.0;
const int MOST_LAYERS = 64;
const Cells ANYWHERE = Cells(vec4(-1e6), vec4(1e6));

vec4 lowest(mat4 m) { return min(min(m[0], m[1]), min(m[2], m[3])); }
vec4 highest(mat4 m) { return max(max(m[0], m[1]), max(m[2], m[3])); }
mat4 atEachCorner(vec4 v) { return mat4(v, v, v, v); }
vec4 lengthsOf(mat4 m) { return sqrt(vec4(1) * matrixCompMult(m, m)); }

Cells cellsRound(mat4 corners, vec4 margin) {
    return Cells(floor(lowest(corners) - margin), floor(highest(corners) + margin));
}
Cells joined(Cells a, Cells b) { return Cells(min(a.low, b.low), max(a.high, b.high)); }
Cells keptTo(Cells a, Cells b) { return Cells(clamp(a.low, b.low, b.high), clamp(a.high, b.low, b.high)); }
bool contains(Cells a, Cells b) { return most(max(a.low - b.low, b.high - a.high)) <= 0.0; }
bool overlap(Cells a, Cells b) { return most(max(a.low - b.high, b.low - a.high)) <= 0.0; }
Cells layerOf(Cells a, bvec4 axis, vec4 layer) { return Cells(mix(a.low, layer, axis), mix(a.high, layer, axis)); }

// The kind that all of `these` share, or VARIOUS. `room` holds them, and grows if an empty box holds it.
uint kindThroughout(Cells these, Clear clear, inout Cells room) {
    Cells grid = Cells(gridLow - 1.0, gridHigh), needed = keptTo(room, Cells(gridLow, gridHigh - 1.0)), box;
    bool inside = overlap(these, Cells(gridLow, gridHigh - 1.0));
    these = keptTo(these, grid);
    vec4 sides = these.high - these.low + 1.0, cell = these.low;
    bool few = sides.x * sides.y * sides.z * sides.w <= MOST_CELLS, roomy, going;
    uint alike = VARIOUS;
    do {
        uint word = wordAt(cells, indexOf(cell, strides)), kind = materialOf(word);
        bool empty = word < OCCUPIED;
        if (empty || hasAny(kind, clear.flags) || cell == clear.cell) kind = AIR;
        if (!empty && (word & HAS_SHAPES) != 0u) kind = VARIOUS;
        ivec4 nibbles = ivec4(0, 4, 8, 12), reaches = ivec4(int(word));
        box = Cells(cell - vec4(reaches >> nibbles & 15), cell + vec4(reaches >> nibbles + 16 & 15));
        roomy = empty && inside && contains(box, needed);
        alike = roomy || (few && (cell == these.low || kind == alike)) ? kind : VARIOUS;
        // Count on like an odometer.
        vec4 full = step(these.high, cell), carry = vec4(1, full.x, full.x * full.y, full.x * full.y * full.z);
        going = !roomy && alike != VARIOUS && full != vec4(1);
        if (going) cell = mix(cell + carry, these.low, greaterThan(carry * full, vec4(0)));
    } while (going);
    if (roomy) room = box;
    // Air that reaches the side of the grid goes on for ever.
    if (alike == AIR) {
        room.low = mix(room.low, ANYWHERE.low, lessThanEqual(room.low, gridLow));
        room.high = mix(room.high, ANYWHERE.high, greaterThanEqual(room.high, gridHigh - 1.0));
    }
    return alike;
}

// When each of four moving faces has gone `far`; never, if it is not moving that way.
vec4 arrivals(vec4 far, vec4 rate) { return mix(vec4(FAR), far / rate, greaterThan(rate, vec4(1e-12))); }

// Follows a beam that starts within `bounds`, among cells of the kind `within`, until t is `limit`.
Landing sweep(Beam beam, Cells bounds, uint within, Clear clear, float limit) {
    vec4 low = lowest(beam.from), high = highest(beam.from);
    vec4 lowRate = lowest(beam.from + beam.way) - low, highRate = highest(beam.from + beam.way) - high;
    low -= SLACK;
    high += SLACK;
    // It has left the grid once a trailing face has.
    if (within == AIR) {
        limit = min(limit, least(min(arrivals(gridHigh - low, lowRate), arrivals(high - gridLow, -highRate))));
    }
    Cells known = keptTo(Cells(floor(low), floor(high)), bounds), reached;
    bool started = kindThroughout(known, clear, known) == within, going;

    float t;
    bvec4 axis, rising;
    vec4 layer;
    int left = MOST_LAYERS;
    do {
        vec4 up = arrivals(known.high + 1.0 - high, highRate), down = arrivals(low - known.low, -lowRate);
        t = least(min(up, down));
        axis = firstOf(equal(min(up, down), vec4(t)));
        rising = lessThanEqual(up, down);
        layer = mix(known.low - 1.0, known.high + 1.0, rising);
        // With slack again, or two faces that cross at once could each undo the other's step.
        reached = keptTo(Cells(floor(low + t * lowRate - SLACK), floor(high + t * highRate + SLACK)), known);
        Cells fresh = layerOf(reached, axis, layer), room = joined(reached, fresh);
        uint kind = kindThroughout(fresh, clear, room);
        going = started && kind == within && t < limit && left > 0;
        if (going) {
            known = room;
            left--;
        }
    } while (going);

    // Every ray must get to the plane through nothing new, and find the same kind behind it.
    vec4 onward = vec4(axis) * (2.0 * vec4(rising) - 1.0);
    vec4 closing = onward * beam.way;
    vec4 times = (dot(onward, layer + vec4(not(rising))) - onward * beam.from) / max(closing, 1e-6);
    mat4 at = beam.from + matrixCompMult(beam.way, outerProduct(vec4(1), times));
    Cells landed = cellsRound(at, vec4(SLACK)), beyond = layerOf(landed, axis, layer);
    Cells before = joined(reached, layerOf(landed, axis, layer - onward)), spare = beyond;
    bool open = kindThroughout(before, clear, before) == within;
    uint kind = kindThroughout(beyond, clear, spare);
    if (!open || least(closing) <= 1e-6) kind = VARIOUS;
    if (t >= limit) kind = OUTSIDE;
    return Landing(started ? kind : VARIOUS, started ? min(t, limit) : 0.0, -onward, at, beyond);
}

// A beam's rays stay within `slope` times their distance from the apex of its middle ray.
struct Cone {
    vec4 apex, way;
    float slope;
};

Cone coneThrough(vec4 apex, mat4 offsets) {
    mat4 ways = matrixCompMult(offsets, outerProduct(vec4(1), 1.0 / lengthsOf(offsets)));
    vec4 middle = normalize(ways * vec4(1));
    return Cone(apex, middle, most(lengthsOf(ways - atEachCorner(middle))));
}

bool touchesBall(Cone cone, vec4 centre, float radius) {
    vec4 offset = centre - cone.apex;
    float miss = length(offset - max(dot(offset, cone.way), 0.0) * cone.way);
    return miss < radius + cone.slope * (length(offset) + radius);
}

#if SHAPES && !BINNED
// The distances between which the cone's middle ray is inside a shape, grown (1) or shrunk (-1) by the cone's width.
vec2 spanIn(Cone cone, Shape shape, float growth) {
    vec4 size = shape.size;
    float farthest = distance(shape.centre, cone.apex) + (size.y < 0.0 ? size.x : length(size));
    return crossing(cone.apex, cone.way, shape, growth * (cone.slope * farthest + 10.0 * SLACK));
}

bool meets(vec2 span, float near, float far) { return span.x < span.y && span.x < far && span.y > near; }
#endif
