// What a ray meets: whole blocks, half blocks, ladders, shapes; and how it goes on from glass and mirrors.
struct Surface {
    float t;
    vec4 cell, normal;
    uint kind, hue;
    int shape;  // its number, or -1 for a block
    Shape form;
};

// What a ray must remember so as not to meet the same surface twice.
struct Passage {
    uint within;  // the kind of the cell that it is in, once it has entered it
    float after;  // shapes count only beyond this
};

// How a ray's direction changes from this pixel to the next, across and up.
struct Spread { vec4 across, up; };

const float NUDGE = 2e-3;
const float FLUSH = 1e-4;  // a shape that stands out less than this gives way to a block, or to an earlier shape

Surface wholeBlock(Ray ray) {
    uint hue = hueOf(ray.word);
    return Surface(ray.t, ray.cell, -ray.crossed * ray.onward, materialOf(ray.word), hue, -1, NO_SHAPE);
}

int faceOf(vec4 normal) { return int(dot(abs(normal), vec4(0, 2, 4, 6)) + max(dot(normal, vec4(1)), 0.0)); }

#if OPTICS
bool onRung(vec4 inCell, vec4 crossed) {
    vec2 rails = step(0.4, abs(inCell.xz - 0.5)) * (1.0 - crossed.xz);
    return rails.x + rails.y > 0.0 || (crossed.y == 0.0 && abs(fract(inCell.y * 3.0) - 0.5) < 0.13);
}

// The next surface within `limit`; its kind is AIR if this cell had none, and OUTSIDE if there is no more.
// It tries the shapes that are compiled in only `withShapes`.
Surface meet(inout Ray ray, inout Passage passage, float limit, bool withShapes) {
    vec4 before = ray.cell;
    walk(ray, limit);
    if (dot(abs(ray.cell - before), vec4(1)) > 1.0) passage.within = AIR;
    Surface found = wholeBlock(ray);
    uint kind = found.kind;
    float exit = min(least(exitsFrom(ray, ray.cell)), limit);
    vec4 inCell = ray.from + ray.t * ray.way - ray.cell;

    bool met = kind != AIR;
#if GLASS
    // A run of like glass is one layer.
    if (hasAny(kind, IS_GLASS)) met = kind != passage.within;
#endif
#if LADDERS
    if (hasAny(kind, IS_LADDER)) met = ray.crossed != vec4(0) && onRung(inCell, ray.crossed);
#endif
#if HALVES
    bool low = inCell.y < 0.5 || (inCell.y == 0.5 && ray.way.y < 0.0);
    bool lowerHalf = hasAny(kind, IS_LOWER_HALF);
    if (hasAny(kind, IS_LOWER_HALF | IS_UPPER_HALF) && low != lowerHalf) {
        found.t = (ray.cell.y + 0.5 - ray.from.y) * ray.onward.y * ray.pace.y;
        found.normal = vec4(0, lowerHalf ? 1 : -1, 0, 0);
        met = found.normal.y * ray.way.y < 0.0 && found.t <= exit;
    }
#endif
    if (!met) found = Surface(exit + NUDGE, ray.cell, vec4(0), AIR, 0u, -1, NO_SHAPE);

#if SHAPES
    found.t = min(found.t, limit);
#define TRY(n, it) { float t = enter(ray, it); if (t > passage.after && t < found.t - FLUSH) { found.t = t; found.shape = n; } }
#if BINNED
    if ((ray.word & HAS_SHAPES) != 0u) {
        int listed = int(wordAt(listStarts, indexOf(ray.cell, strides))), left = MAX_IN_CELL;
        uint entry;
        do {
            entry = wordAt(shapeLists, listed++);
            int number = int(entry & ~LAST_IN_LIST);
            TRY(number, shapeNumber(number))
        } while (entry < LAST_IN_LIST && --left > 0);
    }
#else
    if (withShapes) { EACH_SHAPE(TRY) }
#endif
    found.form = shapeNumber(max(found.shape, 0));
    if (found.shape >= 0) {
        found.kind = materialOf(found.form.material);
        found.hue = hueOf(found.form.material);
        found.normal = shapeNormal(found.form, ray.from + found.t * ray.way);
        // Only for glass. Mesa's llvmpipe repeats a finished ray's last pass for as long as its neighbours
        // go on, so the pass that ends a ray must find the same surface if it is run again.
        if (hasAny(found.kind, IS_GLASS)) passage.after = found.t + 1e-4;
    }
#endif
    if (found.shape < 0) passage.within = kind;
    // With no lists of shapes, a cell of glass holds nothing more.
    if (found.kind == AIR || (BINNED == 0 && found.shape < 0 && hasAny(kind, IS_GLASS))) ray.word = 0u;
    return found;
}

void bounce(inout Ray ray, inout Passage passage, inout Spread spread, Surface mirror) {
    spread = Spread(reflect(spread.across, mirror.normal), reflect(spread.up, mirror.normal));
    ray.from += mirror.t * ray.way;
    if (mirror.shape < 0) {
        // Turned round on the mirror's face, its next step takes it straight out of the mirror's cell.
        ray.from = mix(ray.from, ray.cell + 0.5 + 0.5 * mirror.normal, bvec4(ray.crossed));
        ray.word = 0u;
    }
#if SHAPES && !BINNED
    if (mirror.shape >= 0) {
        ray.cell = clamp(floor(ray.from), gridLow, gridHigh - 1.0);
        ray.word = wordAt(cells, indexOf(ray.cell, strides));
        passage.within = ray.word < OCCUPIED ? AIR : materialOf(ray.word);
    }
#endif
    ray.crossed = vec4(0);
    aim(ray, reflect(ray.way, mirror.normal));
    ray.t = 0.0;
    passage.after = NUDGE;
}
#endif

// Whether light gets `span` cells from a point along `way`. Glass lets it by, and so does what glows.
bool unshadowed(vec4 from, vec4 way, float span) {
    Ray ray = rayAlong(from, way);
    ray.cell = clamp(floor(from), gridLow - 1.0, gridHigh);
    ray.word = wordAt(cells, indexOf(ray.cell, strides));
    uint last = OUTSIDE;
#if SHAPES && !BINNED
#define BLOCK(n, it) { float t = enter(ray, it); uint stuff = materialOf(it.material); if (t > 0.0 && t < span && !hasAny(stuff, IS_GLASS)) { span = t; last = stuff; } }
    EACH_SHAPE(BLOCK)
#endif
#if OPTICS
    Passage passage = Passage(AIR, 0.0);
    uint kind;
    int left = MAX_STEPS;
    do {
        kind = meet(ray, passage, span, false).kind;
    } while ((kind == AIR || hasAny(kind, IS_GLASS)) && --left > 0);
#else
    walk(ray, span);
    uint kind = materialOf(ray.word);
#endif
    if (kind == OUTSIDE) kind = last;
    return kind == OUTSIDE || hasAny(kind, IS_LAMP);
}
