// The light that falls on a surface, and the light that hangs in the air.
uniform Words baked;
uniform int orbCount, spotCount;
uniform vec4 orbs[2 * MAX_ORBS];    // where; then colour and 1 / the square of the halo's radius
uniform vec4 spots[2 * MAX_SPOTS];  // where; then colour

vec4 bakedAt(int index) {
    return vec4(ivec4((uvec4(wordAt(baked, index)) >> uvec4(0, 8, 16, 24)) & 255u));
}

// The three axes that lie within a face, in order.
vec3 withinFace(vec4 v, vec4 across) {
    return vec3(across.x > 0.0 ? v.y : v.x, across.x + across.y > 0.0 ? v.z : v.y, across.w > 0.0 ? v.z : v.w);
}

// The baked light at a point, blended over the three axes other than `across`.
// Solid cells hold no light, so corners darken by themselves.
vec4 bakedLayer(vec4 point, vec4 across) {
#if QUALITY == LOW
    return bakedAt(indexOf(floor(point), strides));
#else
    vec4 between = point - 0.5 + 0.5 * across, corner = floor(between), part = between - corner;
    int first = indexOf(corner, strides);
    ivec3 by = ivec3(withinFace(strides, across));
    vec3 f = withinFace(part, across);
#if QUALITY == HIGH
    vec4 a = mix(bakedAt(first), bakedAt(first + by.z), f.z);
    vec4 b = mix(bakedAt(first + by.y), bakedAt(first + by.y + by.z), f.z);
    first += by.x;
    vec4 c = mix(bakedAt(first), bakedAt(first + by.z), f.z);
    vec4 d = mix(bakedAt(first + by.y), bakedAt(first + by.y + by.z), f.z);
    return mix(mix(a, b, f.y), mix(c, d, f.y), f.x);
#else
    // Half the fetches: only the four corners of the tetrahedron that holds the point.
    float high = max(f.x, max(f.y, f.z)), low = min(f.x, min(f.y, f.z)), middle = f.x + f.y + f.z - high - low;
    int last = first + by.x + by.y + by.z;
    return (1.0 - high) * bakedAt(first) + low * bakedAt(last)
        + (high - middle) * bakedAt(first + (f.x == high ? by.x : f.y == high ? by.y : by.z))
        + (middle - low) * bakedAt(last - (f.z == low ? by.z : f.y == low ? by.y : by.x));
#endif
#endif
}

// `path` is how far the ray has come, which is also how far the torch's light has come, mirrors and all.
vec3 lightOn(Surface surface, vec4 point, vec4 way, float path) {
    vec4 normal = surface.normal;
    vec4 stored;
#if SHAPES
    bool free = surface.shape >= 0;
    vec4 beside = clamp(point + (free ? 0.6 : 0.25) * normal, gridLow - 0.49, gridHigh + 0.49);
    if (free) beside.y -= 0.5;
    stored = bakedLayer(beside, free ? vec4(0, 1, 0, 0) : abs(normal));
    if (free) stored = mix(stored, bakedLayer(beside + vec4(0, 1, 0, 0), vec4(0, 1, 0, 0)), fract(beside.y));
#else
    stored = bakedLayer(point + 0.25 * normal, abs(normal));
#endif
    vec3 light = ambient * vec3(0.95, 1, 1.15) + stored.rgb * stored.rgb * (BRIGHTEST / 65025.0);
    float facing = abs(dot(normal, way));
    light *= 0.8 + 0.2 * facing + dot(normal, vec4(0.04, 0.12, -0.07, 0.02));
    light += torch * vec3(1.0, 0.8, 0.55) * (0.3 + 0.7 * facing) / (1.0 + 0.1 * path * path);

    vec4 lifted = point + 2.0 * NUDGE * normal;
#if SUN
    float sun = max(dot(normal, TO_SUN), 0.0);
#if QUALITY == HIGH
    if (sun > 0.0 && !unshadowed(lifted, TO_SUN, FAR)) sun = 0.0;
#else
    sun *= stored.a / 255.0;
#endif
    light += sun * vec3(0.8, 0.64, 0.42);
#endif
#if SPOTS
    int n = 0;
    do {
        vec4 toward = spots[2 * n] - lifted;
        float squared = dot(toward, toward), span = sqrt(squared);
        float strength = dot(normal, toward) / span / (1.0 + 0.12 * squared) * (1.0 - span / SPOT_REACH);
        if (span < SPOT_REACH && strength > 0.0 && unshadowed(lifted, toward / span, span)) {
            light += strength * spots[2 * n + 1].rgb;
        }
    } while (++n < spotCount);
#endif
    // As the eye does, let in less where there is more, so that sunlight and lamps together keep their colours.
    return light * (1.22 / (1.0 + 0.3 * light.g));
}

// 1 where the ray passes through a point, and 0 where it stays a radius or more from it.
float nearness(Ray ray, float span, vec4 point, float inverseSquare) {
    vec4 offset = point - ray.from;
    float along = dot(offset, ray.way), t = clamp(along, 0.0, span);
    return max(1.0 - (dot(offset, offset) + t * (t - 2.0 * along)) * inverseSquare, 0.0);
}

// The haloes of lamps, and flares and markers. They are 4D balls, so they shrink as they leave the section.
vec3 glowAlong(Ray ray, float span) {
    vec3 glow = vec3(0);
#if QUALITY != LOW
    for (int n = 0; n < HALOES; n++) {
        float near = nearness(ray, span, haloAt(n), 1.0 / (HALO_RADIUS * HALO_RADIUS));
        near *= near;
        glow += haloColour(n) * (near * near);
    }
#endif
#if ORBS
    int n = 0;
    do {
        vec4 look = orbs[2 * n + 1];
        float near = nearness(ray, span, orbs[2 * n], look.a), halo = near * near;
        glow += look.rgb * (halo * halo + clamp((near - 0.91) * 300.0, 0.0, 3.0));
    } while (++n < orbCount);
#endif
    return glow;
}

const vec3 HORIZON = vec3(0.62, 0.78, 1.0);

vec3 horizon() { return mix(vec3(0.012, 0.014, 0.03), HORIZON, daylight); }

vec3 sky(vec4 way) {
    vec3 zenith = vec3(0.04, 0.17, 0.72) + way.w * vec3(0.09, -0.05, 0.0);
    float steepness = min(1.0, 2.3 * abs(way.y) / (1.0 + abs(way.y)));
    vec3 colour = mix(HORIZON, way.y > 0.0 ? zenith : vec3(0.1, 0.2, 0.42), steepness);
    float sun = 1.0 / (1.0 + 300.0 * (1.0 - dot(way, TO_SUN)));
    return (colour + vec3(5.0, 4.0, 2.5) * sun) * (0.03 + 0.97 * daylight);
}
