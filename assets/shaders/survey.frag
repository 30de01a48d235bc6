// One pixel for each tile. If all the tile's rays cross the same planes and end on one plane of like blocks,
// or in the sky, and its light is smooth, a small shader can draw it. Otherwise it is MIXED.
out vec4 results[5];  // see findings.glsl
uniform int shapeCount;  // they are not compiled in, so that many worlds can share this shader
uniform vec4 covers[1];  // the shapes that are likeliest to hide whole tiles, or -1
uniform bool polygons;  // whether the shapes are to be drawn over the tiles, by shape.frag

const int MOST_PANES = 4, MOST_LEGS = 16;
const float WIDEST = 1.6;  // cells that a tile may span: baked light has no finer detail
const Clear SEEN_THROUGH = Clear(IS_OUTSIDE, vec4(FAR));

// The beam's course from the eye, by way of glass and mirrors.
struct Course {
    Code code;
    Landing end;
    vec4 apex, panes;
    float firstGap;
    float head;         // how far ahead there is only air
    vec3 tint;
    vec4 passing;       // the share of light that gets through, at each corner
    mat4x3 sheen;
};

int axisOf(vec4 normal) { return int(dot(abs(normal), vec4(0, 1, 2, 3))); }

bool nearShapes(Beam beam, Landing end) {
    bool near = false;
#if SHAPES && !BINNED
    Cone cone = coneThrough(beam.apex, beam.way);
    float from = least(cone.way * (beam.from - atEachCorner(beam.apex)));
    float to = end.kind == OUTSIDE ? FAR : most(lengthsOf(end.at - atEachCorner(beam.apex)));
    int n = 0;
    do {
        near = meets(spanIn(cone, shapeNumber(n), 1.0), from, to) || near;
    } while (++n < shapeCount && !polygons);
#endif
    return near && !polygons;
}

// Whether a polygon will hide the whole tile. A shape is convex, so it is enough to try the corners.
bool covered(mat4 ways, float head) {
    bool hidden = false;
#if SHAPES && !BINNED
    vec4 spans = lengthsOf(ways);
    for (int n = 0; n < 4; n++) {
        Shape shape = shapeNumber(max(int(covers[0][n]), 0));
        vec4 entries;
        for (int corner = 0; corner < 4; corner++) {
            entries[corner] = enter(rayAlong(eye, ways[corner] / spans[corner]), shape) / spans[corner];
        }
        hidden = hidden || (covers[0][n] >= 0.0 && least(entries) > 2.0 * NEAR && most(entries) < head);
    }
#endif
    return hidden && polygons;
}

bool clearOfFrame(Landing end) {
    Cells wider = cellsRound(end.at, frameWidths() + SLACK);
    wider = layerOf(wider, bvec4(end.normal), end.beyond.low);
    return kindThroughout(wider, SEEN_THROUGH, wider) == end.kind;
}

// The loop tests at the top, since on llvmpipe only then do its results outlast the neighbours' passes.
Course follow(mat4 ways) {
    Beam beam = Beam(eye, atEachCorner(eye), ways);
    Landing end = Landing(AIR, 0.0, vec4(0), ways, ANYWHERE);
    Course course = Course(Code(0, 0, 0, 0, 0), end, eye, vec4(0), FAR, 0.0, vec3(1), vec4(1), mat4x3(0));
    Cells bounds = ANYWHERE;
    uint within = AIR;
    int legs = 0, panes = 0, bounces = 0;
    bool going = true;
#if GLASS || MIRRORS
    while (going)
#endif
    {
        end = sweep(beam, bounds, within, SEEN_THROUGH, FAR);
        if (legs++ == 0) course.head = end.t;
        bool plane = end.kind != VARIOUS && end.kind != OUTSIDE;
        bool glass = GLASS == 1 && plane && hasAny(end.kind, IS_GLASS) && end.kind != within;
        bool mirror = MIRRORS == 1 && plane && hasAny(end.kind, IS_MIRROR);
        bool onward = glass || mirror || (GLASS + MIRRORS > 0 && (end.kind == AIR || end.kind == within));
        bool picked = plane && overlap(end.beyond, Cells(aimLow, aimHigh));
        bool spent = legs > MOST_LEGS || (glass && panes == MOST_PANES) || (mirror && bounces == MAX_BOUNCES);
        if (nearShapes(beam, end) || picked || spent) end.kind = VARIOUS;
#if MIRRORS
        if (!clearOfFrame(end) && mirror || mirror && within != AIR) end.kind = VARIOUS;
#endif
        going = onward && end.kind != VARIOUS;

        float gap = dot(end.normal, beam.apex - end.at[0]);
        if (plane && (mirror || !onward) && bounces == 0) {
            course.firstGap = gap;
            course.code.firstAxis = axisOf(end.normal);
        }
        if (glass || mirror) {
            vec4 sheen = sheenOf(end.kind, abs(end.normal * beam.way) / lengthsOf(beam.way));
            course.tint *= paintOf(end.kind).rgb;
            course.sheen += outerProduct(course.tint * roomLight(), course.passing * sheen);
            course.passing *= 1.0 - sheen;
        }
        if (glass) {
            course.panes += gap * axisNumber(panes);
            course.code.paneAxes |= axisOf(end.normal) << 2 * panes++;
        }
        bounds = layerOf(ANYWHERE, bvec4(end.normal), end.beyond.low + (mirror ? end.normal : vec4(0)));
        if (mirror) {
            beam.apex -= 2.0 * gap * end.normal;
            course.code.flips ^= 1 << axisOf(end.normal);
            bounces++;
        } else {
            within = end.kind;
        }
        beam = Beam(beam.apex, end.at, end.at - atEachCorner(beam.apex));
    }
    course.end = end;
    course.apex = beam.apex;
    return course;
}

// Sets `litBy` for the whole tile, and says whether the edge of a shadow may cross it.
bool shadowEdge(Landing end) {
    mat4 lifted = end.at + atEachCorner(2.0 * NUDGE * end.normal);
    bool edge = false;
    int n = 0;
    do {
        vec4 source = spots[2 * n];
        mat4 toward = atEachCorner(source) - lifted;
        float nearest = least(lengthsOf(toward)) - WIDEST;
        bool shines = n < spotCount && dot(end.normal, toward[0]) > 0.0
            && (nearest < SPOT_REACH || spots[2 * n + 1].a > 0.0) && end.kind < OUTSIDE;
        Clear clear = Clear(IS_OUTSIDE | IS_GLASS, floor(source));
        uint kind = sweep(Beam(source, lifted, toward), ANYWHERE, AIR, clear, shines ? 1.0 : 0.0).kind;
        bool lit = kind == OUTSIDE, dark = kind < OUTSIDE && hasAny(kind, IS_MATTE | IS_MIRROR);
#if SHAPES && !BINNED
        Cone cone = coneThrough(source, -toward);
        float farthest = most(lengthsOf(toward));
        int number = 0;
        do {
            Shape shape = shapeNumber(number);
            vec2 grown = spanIn(cone, shape, 1.0), shrunk = spanIn(cone, shape, -1.0);
            bool glows = hasAny(materialOf(shape.material), IS_LAMP);
            if (!hasAny(materialOf(shape.material), IS_GLASS) && !(glows && grown.x < 0.0)) {
                lit = lit && !meets(grown, 0.0, farthest);
                dark = dark || (!glows && meets(shrunk, 0.0, nearest));
            }
        } while (++number < shapeCount && shines);
#endif
        litBy |= int(shines && lit) << n;
        edge = edge || (shines && !lit && !dark);
    } while (++n < spotCount);
    return edge;
}

// Orbs have sharp cores, and a far halo may be smaller than the gaps between the samples of light.
bool nearGlints(mat4 ways) {
    Cone cone = coneThrough(eye, ways);
    bool near = false;
    for (int n = 0; n < HALOES; n++) {
        bool small = cone.slope * distance(haloAt(n), eye) > 0.3 * HALO_RADIUS && haloColour(n) != vec3(0);
        near = near || (small && touchesBall(cone, haloAt(n), HALO_RADIUS));
    }
#if ORBS
    int n = 0;
    do {
        near = near || (n < orbCount && touchesBall(cone, orbs[2 * n], inversesqrt(orbs[2 * n + 1].a)));
    } while (++n < orbCount);
#endif
    return near;
}

bool onBand(Landing end) {
#if FRIEZES
    float low = lowest(end.at).y, high = highest(end.at).y, middle = 0.5 * (low + high);
    return hasFrieze(end.kind, end.normal) && abs(aboveFrieze(middle)) < 0.5 + high - middle + SLACK;
#else
    return false;
#endif
}

struct Lit {
    vec3 falling;  // on the surface, less what the haze takes
    vec3 air;      // the haze, or the sky
    vec3 glow;
    float clarity;
};

Lit lightThrough(vec2 at, Course course, float gap) {
    vec4 straight = normalize(wayThrough(at)), way = straight * signsOf(course.code.flips);
    float path = gap / abs(dot(way, course.end.normal));
    float first = course.firstGap / max(abs(dot(way, axisNumber(course.code.firstAxis))), 1e-6);
    Surface surface = Surface(path, vec4(0), course.end.normal, course.end.kind, 0u, -1, NO_SHAPE);
    float haze = hazeOn(surface, way, path);
    Lit lit = Lit(
        (1.0 - haze) * lightOn(surface, course.apex + path * way, way, path), haze * horizon(),
        glowAlong(eye, straight, first), 1.0 - haze
    );
    return course.end.kind == OUTSIDE ? Lit(vec3(0), sky(way), lit.glow, 1.0) : lit;
}

void main() {
    vec2 corner = cornerOf(tileOf(ivec2(gl_FragCoord.xy)));
    mat4 ways = mat4(
        wayThrough(corner), wayThrough(corner + vec2(TILE, 0)),
        wayThrough(corner + vec2(0, TILE)), wayThrough(corner + TILE)
    );
    Course course = follow(ways);
    Landing end = course.end;
    bool walled = end.kind < OUTSIDE && hasAny(end.kind, IS_MATTE) && hasAny(end.kind, IS_WHOLE);
    bool mixed = walled ? most(highest(end.at) - lowest(end.at)) > WIDEST : end.kind != OUTSIDE;
    if (mixed) end.kind = VARIOUS;
#if SPOTS
    mixed = shadowEdge(end) || mixed;
#endif
    mixed = nearGlints(ways) || mixed;

    // The four corners in turn, and last the middle, which shows whether blending them is good enough.
    float gap = dot(end.normal, course.apex - end.at[0]);
    vec4 falling = vec4(0), added = vec4(0);
    vec3 blend = vec3(0), middle;
    Lit lit;
    int n = 0;
    do {
        vec4 share = n < 4 ? axisNumber(n) : vec4(0.25);
        lit = lightThrough(corner + TILE * vec2(share.y + share.w, share.z + share.w), course, gap);
        vec3 through = course.tint * dot(share, course.passing);
        vec3 add = course.sheen * share + through * lit.air + lit.glow;
        middle = 0.6 * through * lit.falling + add;  // on a pale surface
        blend += n < 4 ? 0.25 * middle : vec3(0);
        falling += axisNumber(n) * packLight(through * lit.falling, MOST_LIGHT);
        added += axisNumber(n) * packLight(add, WHITE);
    } while (++n < 5);
    vec3 error = 255.0 * abs(shown(blend) - shown(middle));
    mixed = mixed || !(max(error.r, max(error.g, error.b)) < (quality == LOW ? 4.0 : 1.0) * TOLERANCE);

    Code code = course.code;
    code.sort = WALLED * int(walled) + BANDED * int(walled && onBand(end)) + GLAZED * int(course.panes.x > 0.0);
    code.lastAxis = axisOf(end.normal);
    float tint = packLight(course.tint * course.passing.x * lit.clarity, 1.0);
    results[0] = vec4(packCode(code), gap, course.firstGap, tint);
    if (mixed) results[0] = vec4(MIXED, min(course.head, 1e5), 0, 0);
    if (covered(ways, course.head)) results[0] = vec4(SKY, 0, FAR, 0);  // the cheapest that writes a depth
    results[1] = course.apex;
    results[2] = course.panes;
    results[3] = falling;
    results[4] = added;
}
