// One ray for each pixel, cast within the three-dimensional section that the camera's frame spans.
out vec4 result;

struct Sighting {
    vec3 colour;
    Surface surface;  // where the ray ended
    float ahead;      // how far in front of the eye it met something opaque, or a mirror
    float outline;    // a number that changes across every silhouette and shadow's edge
};

Sighting sight(vec2 at) {
    vec4 way = wayThrough(at);
    float shrink = inversesqrt(dot(way, way));
    Spread spread = Spread(rightward * shrink, upward * shrink);
    Ray ray = rayFrom(eye, way * shrink, 0.999 * headStart / shrink);
#if BURIED
    emerge(ray);
#endif

    Veil veil = noVeil();
    float behind = 0.0;  // the length of the ray before its latest bounce
    float straight = FAR;  // and before its first
#if OPTICS
    Passage passage = Passage(AIR, 0.0);
    Surface surface;
    int bounces = 0, left = MAX_STEPS;
#if REFLECTION
    // The pixel is known to show a mirror shape, so the ray starts there.
    surface = ownSurface(ray.way);
    veil = panesBefore(ray.way, spread, surface.t);
    addLayer(veil, surface, ownPatch(surface, ray.way), ray);
    straight = behind = surface.t;
    bounces++;
    bounce(ray, passage, spread, surface);
#endif
    bool going;
    do {
        surface = meet(ray, passage, FAR, POLYGONS == 0);
        bool mirror = MIRRORS == 1 && hasAny(surface.kind, IS_MIRROR) && bounces < MAX_BOUNCES;
        bool glass = GLASS == 1 && hasAny(surface.kind, IS_GLASS);
        going = mirror || glass || surface.kind == AIR;
#if GLASS || MIRRORS
        if (mirror || glass) addLayer(veil, surface, patchAt(surface, ray, spread, behind + surface.t), ray);
#endif
#if MIRRORS
        if (mirror) {
            straight = min(straight, behind + surface.t);
            behind += surface.t;
            bounces++;
            bounce(ray, passage, spread, surface);
        }
#endif
    } while (going && --left > 0);
#else
    walk(ray, FAR);
    Surface surface = wholeBlock(ray);
#endif

    vec3 colour = vec3(0);
    float outline = veil.layers;
    litBy = 0;
    if (surface.kind == OUTSIDE) {
        colour = sky(ray.way) + stars(ray.way);
    } else {
        float path = behind + surface.t;
        straight = min(straight, path);
        colour = colourOf(surface, patchAt(surface, ray, spread, path), ray, spread, path);
        float plane = dot(surface.normal, surface.cell + vec4(0.11, 0.23, 0.37, 0.41));
        outline += 0.013 * float(litBy + 1) + (surface.shape < 0 ? plane : 0.7 * float(surface.shape + 1));
    }
    return Sighting(throughVeil(colour, veil, way * shrink, straight), surface, straight * shrink, outline);
}

void main() {
    // Not from an interpolated value: on the middle row and column this is exactly 0.
    vec2 pixel = gl_FragCoord.xy - halfSize;
    float ahead = FAR;
#if HITS
    Sighting seen = sight(pixel);
    Surface end = seen.surface;
    ahead = seen.ahead;
    float face = float(faceOf(end.normal));
    if (end.shape >= 0) face = 8.0;
    if (hasAny(end.kind, IS_MIRROR)) face = -2.0;
    if (end.kind == OUTSIDE) face = -1.0;
    result = reportCells ? end.cell : vec4(face, end.shape, steps, 0);
#elif SMOOTHING
    // High quality casts two rays of a rotated grid, and the other two only where an outline passes.
    // Each pixel begins with the ray nearest the outside of its block of four, and compares with the others.
    vec2 side = 2.0 * mod(floor(gl_FragCoord.xy), 2.0) - 1.0;
    vec2 offset = quality != HIGH ? vec2(0) : side * (side.x == side.y ? vec2(0.125, 0.375) : vec2(0.375, 0.125));
    vec4 sum = vec4(0);
    float rays = quality == HIGH ? 2.0 : 1.0, first = 0.0;
    do {
        Sighting seen = sight(pixel + offset);
        if (sum.a == 0.0) first = seen.outline;
        if (quality == HIGH && (fwidth(first) > 0.0 || seen.outline != first)) rays = 4.0;
        sum += vec4(shown(seen.colour), 1);
        ahead = min(ahead, seen.ahead);
        offset = sum.a == 2.0 ? vec2(-offset.y, offset.x) : -offset;
    } while (sum.a < rays);
    result = sum / sum.a;
#else
    Sighting seen = sight(pixel);
    result = vec4(shown(seen.colour), 1);
    ahead = seen.ahead;
#endif
#if DEPTH
    gl_FragDepth = depthAt(ahead);
#endif
}
