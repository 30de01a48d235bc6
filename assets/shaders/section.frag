// One ray for each pixel, cast within the three-dimensional section that the camera's frame spans.
uniform bool reportCells;

out vec4 result;

struct Sighting {
    vec3 colour;
    Surface surface;  // where the ray ended
    float ahead;      // how far in front of the eye it met something opaque, or a mirror
};

// Glass or a mirror adds a sheen of its own, and tints all that is seen by way of it.
void filterThrough(
    Surface surface, Ray ray, Spread spread, float path, inout vec3 gathered, inout vec3 through
) {
    Patch pane = patchAt(surface, ray.from + surface.t * ray.way, ray.way, spread, path);
    float grazing = 1.0 - abs(dot(surface.normal, ray.way));
    grazing *= grazing;
    float headOn = among(MIRROR_KINDS, surface.kind) ? 0.015 : 0.04;
    float sheen = headOn + 0.35 * grazing * grazing + 0.22 * pane.edge;
    vec3 tint = paintOf(surface.kind).rgb;
    gathered += through * sheen * tint * (0.12 + 4.0 * ambient);
#if AIMING
    gathered += through * markAim(vec3(0), surface, pane);
#endif
    through *= tint * (1.0 - sheen) * (1.0 - 0.45 * pane.edge);  // a seam that shows against the sky too
}

Sighting sight(vec2 at) {
    vec4 way = forward + at.x * rightward + at.y * upward;
    float shrink = inversesqrt(dot(way, way));
    Spread spread = Spread(rightward * shrink, upward * shrink);
    Ray ray = AT_HOME == 1 ? rayFromHome(way * shrink) : rayFrom(eye, way * shrink);
    Ray first = ray;
#if BURIED
    if (ray.t == 0.0) emerge(ray);
#endif

    vec3 gathered = vec3(0), through = vec3(1);
    float behind = 0.0;  // the length of the ray before its latest bounce
    float straight = FAR;  // and before its first
#if OPTICS
    Passage passage = Passage(AIR, 0.0);
    Surface surface;
    int bounces = 0, left = MAX_STEPS;
    bool going;
    do {
        surface = meet(ray, passage, FAR);
        bool mirror = among(MIRROR_KINDS, surface.kind) && bounces < MAX_BOUNCES;
        bool glass = among(GLASS_KINDS, surface.kind);
        going = mirror || glass || surface.kind == AIR;
#if GLASS || MIRRORS
        if (mirror || glass) filterThrough(surface, ray, spread, behind + surface.t, gathered, through);
#endif
#if MIRRORS
        if (mirror) {
            straight = min(straight, surface.t);
            behind += surface.t;
            bounces++;
            spread = Spread(reflect(spread.across, surface.normal), reflect(spread.up, surface.normal));
            bounce(ray, passage, surface);
        }
#endif
    } while (going && --left > 0);
#else
    walk(ray, FAR);
    Surface surface = wholeBlock(ray);
#endif

    vec3 colour = vec3(0);
    if (OPEN == 1 && surface.kind == OUTSIDE) {
        colour = sky(ray.way);
    } else {
        float path = behind + surface.t;
        straight = min(straight, surface.t);
        vec4 point = ray.from + surface.t * ray.way;
        Patch face = patchAt(surface, point, ray.way, spread, path);
        colour = shade(surface, face, point, ray.way, footprint(spread, ray.way, surface.normal, path), path);
#if AIMING
        colour = markAim(colour, surface, face);
#endif
        float haze = min(path * mix(0.011, 0.00007 * path, daylight), 0.7);
        colour = mix(colour, horizon(), haze);
    }
    return Sighting(gathered + through * colour + glowAlong(first, straight), surface, straight * shrink);
}

// Bright light rolls off gently toward white; the root is close to the sRGB curve.
vec3 shown(vec3 light) {
    vec3 level = min(light, 1.7) / 1.7;
    return sqrt(1.0 - (1.0 - level) * (1.0 - level));
}

void main() {
    // Not from an interpolated value: on the middle row and column this is exactly 0.
    vec2 pixel = gl_FragCoord.xy - halfSize;
    float ahead = FAR;
#if HITS
    Surface end = sight(pixel).surface;
    float face = float(faceOf(end.normal));
    if (end.shape >= 0) face = 8.0;
    if (among(MIRROR_KINDS, end.kind)) face = -2.0;
    if (end.kind == OUTSIDE) face = -1.0;
    result = reportCells ? end.cell : vec4(face, end.shape, steps, 0);
#elif QUALITY == HIGH
    // A rotated grid: each of the four samples has a row and a column of its own.
    vec3 sum = vec3(0);
    vec2 offset = vec2(0.125, 0.375);
    int left = 4;
    do {
        Sighting seen = sight(pixel + offset);
        sum += shown(seen.colour);
        ahead = seen.ahead;
        offset = vec2(-offset.y, offset.x);
    } while (--left > 0);
    result = vec4(sum / 4.0, 1);
#else
    Sighting seen = sight(pixel);
    result = vec4(shown(seen.colour), 1);
    ahead = seen.ahead;
#endif
#if DEPTH
    gl_FragDepth = depthAt(ahead);
#endif
}
