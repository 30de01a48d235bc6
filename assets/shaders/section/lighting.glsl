// The light that falls on a surface, and the light that hangs in the air.
uniform vec4 orbs[2 * MAX_ORBS];    // where; then colour and 1 / the square of the halo's radius
uniform vec4 spots[2 * MAX_SPOTS];  // where; then colour

const float LARGE_BALL = 4.0;  // cells of radius, beyond which light varies too much over it

int litBy = 0;  // a bit for each spotlight that reaches the surface

vec4 bakedAt(int index) {
    vec4 light = unpackBaked(wordAt(baked, index));
    // Where shapes' shadows are traced, the baked share of the sun is left only to darken corners.
    if (tracesSun) light.a = light.b == 0.0 ? 2.0 : 3.0;
    return light;
}

vec4 descending(vec4 v) {
    v = vec4(max(v.xz, v.yw), min(v.xz, v.yw));
    vec2 middle = vec2(min(v.x, v.y), max(v.z, v.w));
    return vec4(max(v.x, v.y), max(middle.x, middle.y), min(middle.x, middle.y), min(v.z, v.w));
}

// The baked light at a surface. Solid cells hold none, so corners darken by themselves.
// It blends the corners of the simplex that holds the point: five cells, or four in the layer before a face.
vec4 bakedOn(Surface surface, vec4 point) {
    vec4 normal = surface.normal, axisMask = abs(normal), between = point + 0.5 * normal - 0.5;
    between = mix(between, floor(point + 0.25 * normal), greaterThan(axisMask, vec4(0)));
#if SHAPES
    if (surface.shape >= 0) between = clamp(point + 0.6 * normal - 0.5, gridLow - 0.99, gridHigh - 0.01);
#endif
    vec4 corner = floor(between), part = between - corner, sorted = descending(part);
    int first = indexOf(corner, strides);
    ivec4 indices = first + ivec4(
        0, dot(step(sorted.x, part), strides), dot(step(sorted.y, part), strides), dot(step(sorted.z, part), strides)
    );
    vec4 weights = vec4(1, sorted.xyz) - sorted, bakedLight = vec4(0);
#if SHAPES
    float last = sorted.w;
#if BOXES
    // Here and there a cell behind a slanted face would be blended in, and smear the box's own shadow over it.
    bool slanted = surface.shape >= 0 && maxComponent(axisMask) < 0.99999;
    if (slanted && (SPHERES == 0 || surface.geometry.size.y > 0.0)) {
        mat4 offsets = mat4(vec4(0), step(sorted.x, part), step(sorted.y, part), step(sorted.z, part));
        float height = dot(corner + 0.5 - point, normal);  // of the first cell's centre, over the face
        weights *= clamp(4.0 * (height + normal * offsets), 1e-3, 1.0);
        last *= clamp(4.0 * (height + dot(normal, vec4(1))), 1e-3, 1.0);
        float total = dot(weights, vec4(1)) + last;
        weights /= total;
        last /= total;
    }
#endif
#if SPHERES
    // Cells would show as bands on a ball. It takes its light from just beyond its poles, by the way it faces.
    vec4 size = surface.geometry.size, centre = surface.geometry.centre;
    if (surface.shape >= 0 && (BOXES == 0 || size.y < 0.0) && size.x < LARGE_BALL) {
        vec4 poles = clamp(floor(centre + sign(normal) * (size.x + 0.6)), gridLow - 1.0, gridHigh);
        indices = indexOf(floor(centre), strides) + ivec4(poles - floor(centre)) * ivec4(strides);
        weights = normal * normal;
        last = 0.0;
    }
#endif
    bakedLight = last * bakedAt(first + int(dot(vec4(1), strides)));
#endif
    return bakedLight + mat4(bakedAt(indices.x), bakedAt(indices.y), bakedAt(indices.z), bakedAt(indices.w)) * weights;
}

// `path` is how far the ray has come, which is also how far the torch's light has come, mirrors and all.
vec3 lightOn(Surface surface, vec4 point, vec4 direction, float path) {
    vec4 normal = surface.normal, bakedLight = bakedOn(surface, point);
    vec3 direct = vec3(0);
#if SKY
    direct = SUNLIGHT / 3.0 * (sunward(normal) * bakedLight.a * sunPastBlocks(point + SUN_LIFT * normal));
    direct *= sunPastShapes(point + 2.0 * SURFACE_OFFSET * normal);
#endif
#if SPOTS
    vec4 lifted = point + 2.0 * SURFACE_OFFSET * normal;
    int n = 0;
    do {
        vec4 toward = spots[2 * n] - lifted, colour = spots[2 * n + 1];
        float span = length(toward);
        float strength = n < spotCount ? spotFalloff(span) * dot(normal, toward) / span : 0.0;
#if SHADOW_RAYS
        if (strength > 0.0 && lightReaches(lifted, toward / span, span)) litBy |= 1 << n;
#endif
        direct += float(litBy >> n & 1) * max(strength, 0.0) * colour.rgb;
    } while (++n < spotCount);
#endif
    float bias = dot(normal, vec4(0.04, 0.12, -0.07, 0.02));
    float facing = abs(dot(normal, direction));
    return illumination(fillLight(ambient, bakedLight.rgb), bias, torch * torchFalloff(path), direct, facing);
}

// 1 where the ray passes through a point, and 0 where it stays a radius or more from it.
float haloFalloff(vec4 origin, vec4 direction, float span, vec4 point, float inverseSquare) {
    vec4 offset = point - origin;
    float along = dot(offset, direction), t = clamp(along, 0.0, span);
    return max(1.0 - (dot(offset, offset) + t * (t - 2.0 * along)) * inverseSquare, 0.0);
}

// The haloes of lamps, and flares and markers. They are 4D balls, so they shrink as they leave the section.
vec3 glowAlong(vec4 origin, vec4 direction, float span) {
    vec3 glow = vec3(0);
    for (int n = 0; n < HALOES; n++) {
        float near = haloFalloff(origin, direction, span, haloAt(n), 1.0 / (HALO_RADIUS * HALO_RADIUS));
        near *= near;
        glow += haloColour(n) * (near * near);
    }
#if ORBS
    int n = 0;
    do {
        vec4 look = orbs[2 * n + 1];
        float near = haloFalloff(origin, direction, span, orbs[2 * n], look.a), halo = near * near;
        glow += look.rgb * (halo * halo + clamp((near - 0.91) * 300.0, 0.0, 3.0));
    } while (++n < orbCount);
#endif
    return glow;
}

// The share of a surface's colour that is the horizon's: the haze, and what a liquid mirrors at a slant
// where no ray is cast for its reflection.
float hazeOn(Surface surface, vec4 direction, float path) {
    float haze = hazeOver(path, SKY == 1 ? daylight : 0.0);
    float slant = 1.0 - abs(dot(surface.normal, direction));
    bool sheen = WATER == 1 && hasAny(surface.material, IS_LIQUID) && !reflectsScene(surface.material, surface.normal);
    return sheen ? mix(haze, 1.0, 0.6 * slant * slant * slant * slant) : haze;
}
