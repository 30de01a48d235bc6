// Following one ray through glass and from mirrors, to the surface or the sky that gives it its colour.

// What has happened to a ray so far.
struct Path {
    Differential differential;
    Progress progress;
    Layers layers;
    Wading wading;
    float travelled;  // before its latest bounce
    float firstLeg;   // before its first bounce, or FAR
    int bounces;
};

struct Trace {
    vec3 colour;
    Surface surface;  // where the ray ended
    Layers layers;    // what it passed on the way
    float toWater;    // how far it went to water that reflects, or 0
    float firstLeg;   // how far it went before it met something opaque, or a mirror
    float depth;      // the same, along the camera's forward axis
    float outline;    // a number that changes across every silhouette and shadow's edge
};

// `inverseLength` is the factor that made the pixel's direction a unit vector.
Path pathFromEye(float inverseLength) {
    Differential differential = Differential(rightward * inverseLength, upward * inverseLength);
    return Path(differential, Progress(AIR, 0.0), noLayers(), Wading(0.0, 0.0), 0.0, FAR, 0);
}

#if OPTICS
void reflectPath(inout Ray ray, inout Path path, Surface mirror) {
    path.travelled += mirror.t;
    path.firstLeg = min(path.firstLeg, path.travelled);
    path.bounces++;
    bounce(ray, path.progress, path.differential, mirror);
}
#endif

Trace trace(Ray ray, Path path) {
#if OPTICS
    Surface surface;
    int stepsLeft = MAX_STEPS;
    bool continuing;
    do {
        surface = nextSurface(ray, path.progress, FAR, TRACE_SHAPES == 1);
        bool mirror = MIRRORS == 1 && hasAny(surface.material, IS_MIRROR) && path.bounces < MAX_BOUNCES;
        bool glass = GLASS == 1 && hasAny(surface.material, IS_GLASS);
        continuing = mirror || glass || surface.material == AIR;
#if CLEAR_WATER
        if (surface.material == AIR && isClearWater(path.progress.medium)) {
            bool fromAbove = path.wading.span == 0.0 && ray.crossed.y > 0.0 && ray.direction.y < 0.0;
            if (fromAbove && path.bounces == 0) path.wading.toSurface = ray.t;
            path.wading.span += surface.t - ray.t;
        }
#endif
#if GLASS || MIRRORS
        if (mirror || glass) {
            FaceSample face = sampleFace(surface, ray, path.differential, path.travelled + surface.t);
            addLayer(path.layers, surface, face, ray);
        }
#endif
#if MIRRORS
        if (mirror) reflectPath(ray, path, surface);
#endif
    } while (continuing && --stepsLeft > 0);
#else
    // The world has only whole, opaque blocks, so the first one is the answer.
    walk(ray, FAR);
    Surface surface = wholeBlock(ray);
#endif

    Trace traced = Trace(vec3(0), surface, path.layers, path.wading.toSurface, path.firstLeg, FAR, path.layers.count);
    litBy = 0;
    if (surface.material == OUTSIDE) {
        pastMirror = path.bounces > 0;
        traced.colour = sky(ray.direction);
    } else {
        float pathLength = path.travelled + surface.t;
        FaceSample face = sampleFace(surface, ray, path.differential, pathLength);
        traced.colour = colourOf(surface, face, ray, path.differential, pathLength);
        traced.firstLeg = min(path.firstLeg, pathLength);
        float plane = dot(surface.normal, surface.cell + vec4(0.11, 0.23, 0.37, 0.41));
        traced.outline += 0.013 * float(litBy + 1) + (surface.shape < 0 ? plane : 0.7 * float(surface.shape + 1));
        bool reflects = reflectsScene(surface.material, surface.normal) && path.bounces == 0;
        if (reflects && traced.toWater == 0.0) traced.toWater = surface.t;
    }
#if CLEAR_WATER
    traced.colour = seenThroughWater(traced.colour, path.wading, ray.direction);
#endif
    return traced;
}

uniform bool reportCells;  // which half of the hits to write

// The pixel's colour; or with HITS what its ray found, for `find_hits` in game/render/section/view.py.
vec4 pixelValue(Trace traced) {
#if HITS
    Surface end = traced.surface;
    float face = float(faceOf(end.normal));
    if (end.shape >= 0) face = 8.0;
    if (hasAny(end.material, IS_MIRROR)) face = -2.0;
    if (end.material == OUTSIDE) face = -1.0;
    return reportCells ? end.cell : vec4(face, end.shape, steps, 0);
#else
    return vec4(toneMap(traced.colour), 1);
#endif
}
