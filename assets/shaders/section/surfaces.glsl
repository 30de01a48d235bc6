// What a ray meets: whole blocks, half blocks, ladders, shapes; and how it goes on from glass and mirrors.
struct Surface {
    float t;  // how far along the ray
    vec4 cell, normal;
    uint material, hue;
    int shape;  // its number, or -1 for a block
    Shape geometry;
};

// What a ray must remember so as not to meet the same surface twice.
struct Progress {
    uint medium;  // the material of the cell that it is in, once it has entered it
    float minT;   // shapes count only beyond this
};

// How a ray's direction changes from this pixel to the next, across and up.
struct Differential { vec4 dx, dy; };

const float SURFACE_OFFSET = 2e-3;  // cells by which a ray starts clear of the surface that it leaves
const float COPLANAR_GAP = 1e-4;  // a shape that stands out less than this gives way to a block, or to an earlier shape

Surface wholeBlock(Ray ray) {
    uint hue = hueOf(ray.word);
    return Surface(ray.t, ray.cell, -ray.crossed * ray.stepSign, materialOf(ray.word), hue, -1, NO_SHAPE);
}

int faceOf(vec4 normal) { return int(dot(abs(normal), vec4(0, 2, 4, 6)) + max(dot(normal, vec4(1)), 0.0)); }

bool isClearWater(uint material) { return (material & (IS_LIQUID | IS_SOLID)) == IS_LIQUID; }

#if OPTICS
bool onRung(vec4 inCell, vec4 crossed) {
    vec2 rails = step(0.4, abs(inCell.xz - 0.5)) * (1.0 - crossed.xz);
    return rails.x + rails.y > 0.0 || (crossed.y == 0.0 && abs(fract(inCell.y * 3.0) - 0.5) < 0.13);
}

#if SHAPES
void tryShape(Ray ray, int number, Shape shape, float minT, inout Surface found) {
    float t = entryDistance(ray, shape);
    if (t > minT && t < found.t - COPLANAR_GAP) {
        found.t = t;
        found.shape = number;
    }
}
#endif

// The next surface within `limit`; its material is AIR if this cell had none, and OUTSIDE if there is no more.
// It tries the shapes that are compiled in only `withShapes`.
Surface nextSurface(inout Ray ray, inout Progress progress, float limit, bool withShapes) {
    vec4 before = ray.cell;
    walk(ray, limit);
    if (dot(abs(ray.cell - before), vec4(1)) > 1.0) progress.medium = AIR;
    Surface found = wholeBlock(ray);
    uint material = found.material;
    float exit = min(minComponent(exitsFrom(ray, ray.cell)), limit);
    vec4 inCell = ray.origin + ray.t * ray.direction - ray.cell;

    bool hit = material != AIR;
#if GLASS
    // A run of like glass is one layer.
    if (hasAny(material, IS_GLASS)) hit = material != progress.medium;
#endif
#if CLEAR_WATER
    if (isClearWater(material)) hit = false;
#endif
#if LADDERS
    if (hasAny(material, IS_LADDER)) hit = ray.crossed != vec4(0) && onRung(inCell, ray.crossed);
#endif
#if HALVES
    bool low = inCell.y < 0.5 || (inCell.y == 0.5 && ray.direction.y < 0.0);
    bool lowerHalf = hasAny(material, IS_LOWER_HALF);
    if (hasAny(material, IS_LOWER_HALF | IS_UPPER_HALF) && low != lowerHalf) {
        found.t = (ray.cell.y + 0.5 - ray.origin.y) * ray.stepSign.y * ray.inverseDirection.y;
        found.normal = vec4(0, lowerHalf ? 1 : -1, 0, 0);
        hit = found.normal.y * ray.direction.y < 0.0 && found.t <= exit;
    }
#endif
    if (!hit) found = Surface(exit + SURFACE_OFFSET, ray.cell, vec4(0), AIR, 0u, -1, NO_SHAPE);

#if SHAPES
    found.t = min(found.t, limit);
#define TRY(number, shape) tryShape(ray, number, shape, progress.minT, found);
#if BINNED
    if ((ray.word & HAS_SHAPES) != 0u) {
        int listed = int(wordAt(listStarts, indexOf(ray.cell, strides))), stepsLeft = MAX_IN_CELL;
        uint entry;
        do {
            entry = wordAt(shapeLists, listed++);
            int number = int(entry & ~LAST_IN_LIST);
            TRY(number, shapeNumber(number))
        } while (entry < LAST_IN_LIST && --stepsLeft > 0);
    }
#else
    if (withShapes) { EACH_SHAPE(TRY) }
#endif
    found.geometry = shapeNumber(max(found.shape, 0));
    if (found.shape >= 0) {
        found.material = materialOf(found.geometry.material);
        found.hue = hueOf(found.geometry.material);
        found.normal = shapeNormal(found.geometry, ray.origin + found.t * ray.direction);
        // Only for glass. Mesa's llvmpipe repeats a finished ray's last pass for as long as its neighbours
        // go on, so the pass that ends a ray must find the same surface if it is run again.
        if (hasAny(found.material, IS_GLASS)) progress.minT = found.t + 1e-4;
    }
#endif
    if (found.shape < 0) progress.medium = material;
    // With no lists of shapes, a cell of glass holds nothing more.
    if (found.material == AIR || (BINNED == 0 && found.shape < 0 && hasAny(material, IS_GLASS))) ray.word = 0u;
    return found;
}

void bounce(inout Ray ray, inout Progress progress, inout Differential differential, Surface mirror) {
    differential = Differential(reflect(differential.dx, mirror.normal), reflect(differential.dy, mirror.normal));
    ray.origin += mirror.t * ray.direction;
    if (mirror.shape < 0) {
        // Turned round on the mirror's face, its next step takes it straight out of the mirror's cell.
        ray.origin = mix(ray.origin, ray.cell + 0.5 + 0.5 * mirror.normal, bvec4(ray.crossed));
        ray.word = 0u;
    }
#if SHAPES && !BINNED
    if (mirror.shape >= 0) {
        ray.cell = clamp(floor(ray.origin), gridLow, gridHigh - 1.0);
        ray.word = wordAt(cells, indexOf(ray.cell, strides));
        progress.medium = ray.word < OCCUPIED ? AIR : materialOf(ray.word);
    }
#endif
    ray.crossed = vec4(0);
    setDirection(ray, reflect(ray.direction, mirror.normal));
    ray.t = 0.0;
    progress.minT = SURFACE_OFFSET;
}
#endif

#if SHAPES
// Ends a shadow's ray at the shape, if that is the nearest yet, and notes what the shape is made of.
void occlude(Ray ray, Shape shape, inout float span, inout uint material) {
    float t = entryDistance(ray, shape);
    if (t > 0.0 && t < span && !hasAny(shape.material, IS_GLASS)) {
        span = t;
        material = materialOf(shape.material);
    }
}
#endif

// Whether light gets `span` cells from a point along `direction`. Glass lets it by, and so does what glows.
bool lightReaches(vec4 origin, vec4 direction, float span) {
    Ray ray = rayAlong(origin, direction);
    ray.cell = clamp(floor(origin), gridLow - 1.0, gridHigh);
    ray.word = wordAt(cells, indexOf(ray.cell, strides));
    uint last = OUTSIDE;
#if SHAPES && !BINNED
#define OCCLUDE(number, shape) occlude(ray, shape, span, last);
    EACH_SHAPE(OCCLUDE)
#endif
#if OPTICS
    Progress progress = Progress(AIR, 0.0);
    uint material;
    int stepsLeft = MAX_STEPS;
    do {
        material = nextSurface(ray, progress, span, false).material;
    } while ((material == AIR || hasAny(material, IS_GLASS)) && --stepsLeft > 0);
#else
    walk(ray, span);
    uint material = materialOf(ray.word);
#endif
    if (material == OUTSIDE) material = last;
    return material == OUTSIDE || hasAny(material, IS_LAMP);
}
