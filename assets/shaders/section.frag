// One ray for each pixel, cast within the three-dimensional section that the camera's frame spans.
uniform mat4 frame;
uniform vec2 lens;       // the tangents of half the field of view
uniform vec2 pixelSize;  // in `screen`
uniform bool reportCells;

in vec2 screen;
out vec4 result;

struct Sighting {
    vec3 colour;
    Surface surface;  // where the ray ended
};

Sighting sight(vec2 at) {
    vec4 way = frame * vec4(at * lens, 1, 0);
    float shrink = inversesqrt(dot(way, way));
    vec2 pitch = pixelSize * lens * shrink;
    Spread spread = Spread(frame[0] * pitch.x, frame[1] * pitch.y);
    Ray ray = AT_HOME == 1 ? rayFromHome(way * shrink) : rayFrom(eye, way * shrink);
    Ray first = ray;
#if BURIED
    emerge(ray);
#endif

    vec3 gathered = vec3(0), through = vec3(1);
    float behind = 0.0;  // the length of the ray before its latest bounce
    float straight = FAR;  // and before its first
#if OPTICS
    Passage passage = Passage(AIR, 0.0);
    Surface surface;
    int bounces = 0;
    for (int n = 0; n < MAX_STEPS; n++) {
        surface = meet(ray, passage, FAR);
        if (surface.kind == AIR) continue;
        bool mirror = among(MIRROR_KINDS, surface.kind);
        if (!among(GLASS_KINDS, surface.kind) && !(mirror && bounces < MAX_BOUNCES)) break;
#if GLASS || MIRRORS
        Patch pane = patchAt(surface, ray.from + surface.t * ray.way, ray.way, spread, behind + surface.t);
        float grazing = 1.0 - abs(dot(surface.normal, ray.way));
        float sheen = (mirror ? 0.012 : 0.03) + 0.3 * grazing * grazing * grazing * grazing + 0.3 * pane.edge;
        vec3 tint = paints[surface.kind].rgb;
        gathered += through * sheen * tint * (0.15 + 3.0 * AMBIENT);
#if AIMING
        gathered += through * markAim(vec3(0), surface, pane);
#endif
        through *= tint * (1.0 - sheen);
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
    }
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
        float haze = min(path * mix(0.011, 0.005, DAYLIGHT), 0.7);
        colour = mix(colour, horizon(), haze);
    }
    return Sighting(gathered + through * colour + glowAlong(first, straight), surface);
}

// Bright light rolls off gently toward white; the root is close to the sRGB curve.
vec3 shown(vec3 light) {
    vec3 level = min(light, 1.7) / 1.7;
    return sqrt(1.0 - (1.0 - level) * (1.0 - level));
}

void main() {
#if HITS
    Surface end = sight(screen).surface;
    float face = float(faceOf(end.normal));
    if (end.shape >= 0) face = 8.0;
    if (among(MIRROR_KINDS, end.kind)) face = -2.0;
    if (end.kind == OUTSIDE) face = -1.0;
    result = reportCells ? end.cell : vec4(face, end.shape, steps, 0);
#elif GRADE == HIGH
    // A rotated grid: each of the four samples has a row and a column of its own.
    vec3 sum = vec3(0);
    vec2 offset = vec2(0.125, 0.375);
    for (int n = 0; n < 4; n++) {
        sum += shown(sight(screen + offset * pixelSize).colour);
        offset = vec2(-offset.y, offset.x);
    }
    result = vec4(sum / 4.0, 1);
#else
    result = vec4(shown(sight(screen).colour), 1);
#endif
}
