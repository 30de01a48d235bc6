// A ray against a capsule in four dimensions. The opaque layer draws its section, and the translucent one its halo.
noperspective in vec2 slope;
flat in vec4 tail, along, colour, style;
#if LAYER == OPAQUE
noperspective in vec3 fill, key;
flat in vec3 toKey, toSky, toGlint, emitted, veil;
#endif

#define radius colour.w
#define span style.x

#if LAYER == OPAQUE
// Like felt: the light wraps well round it, and catches its rim.
vec3 softShade(vec3 normal, vec3 direction) {
    float facing = -dot(normal, direction), rim = (1.0 - facing) * (1.0 - facing), up = dot(normal, toSky);
    float sunward = clamp(0.4 + 0.65 * dot(normal, toKey), 0.0, 1.0);
    vec3 light = fill * (0.98 + 0.3 * up + 0.25 * facing) + key * (0.2 + 0.85 * sunward * sunward);
    // Its underside deepens in colour, and does not only darken.
    float under = 0.2 - 0.2 * up, glint = style.z * clamp(33.0 * dot(normal, toGlint) - 30.4, 0.0, 1.0);
    vec3 albedo = colour.rgb * (1.0 - under + under * colour.rgb) + (glint + 0.12 * rim * rim);
    return albedo * light + emitted * (facing * facing) + veil + 0.5 * glint;
}
#endif

void main() {
    vec4 direction = vec4(normalize(vec3(slope, 1)), 0);
    // Places count from where the ray passes the tail, so that they stay exact for a small capsule far away.
    float passing = dot(tail, direction), slant = dot(along, direction), sineSquared = max(1.0 - slant * slant, 1e-5);
    float perSineSquared = 1.0 / sineSquared;
    vec4 start = tail - passing * direction;
    float lead = dot(start, along), aside = dot(start, start), nearest = clamp(-lead * perSineSquared, 0.0, span);
    float missSquared = max(aside + nearest * (2.0 * lead + nearest * sineSquared), 0.0);
    float path = passing + nearest * slant;

#if LAYER == TRANSLUCENT
    float miss = sqrt(missSquared) / radius, falling = max(1.0 - miss, 0.0);
    float glow = falling * falling * (0.45 + 1.5 * style.z * style.z / (style.z * style.z + miss * miss));
    result = vec4(colour.rgb * min(glow * style.y * smoothstep(0.0, radius, path), 1.0), 1);
    gl_FragDepth = depthAt((path - 0.7 * radius) * direction.z);
#elif LAYER == GHOSTS
    float miss = sqrt(missSquared);
    vec2 normal = abs(vec2(dFdx(miss), dFdy(miss)));
    float outside = (miss - radius) / (length(normal) + 1e-7);
    bool isOutline = style.z > 0.0;
    if (path < 0.0 || outside > (isOutline ? 3.8 * lineWidth : 0.0)) discard;
    // Dashes are cut by stripes across the picture, so that they run on from one capsule to the next.
    vec2 cuts = gl_FragCoord.xy / (14.0 * lineWidth);
    float inkStrength = isOutline ? dashes(normal.x > normal.y ? cuts.y : cuts.x, 0.07 / lineWidth) : 0.0;
    float pixels = 0.75 * abs(outside - 1.4 * lineWidth);
    result = ghostPixel(colour.rgb, pixels, inkStrength, isOutline ? 0.0 : 2.4, path);
    gl_FragDepth = depthAt(style.y);
#else
    float inside = radius * radius - missSquared;
    float pixels = inside / (0.8 * fwidth(inside) + 1e-12);
    // Where the ray enters the endless cylinder tells which ball, of all along the capsule, it meets first.
    float middle = -slant * lead, excess = aside - lead * lead - radius * radius;
    float entry = (middle - sqrt(max(middle * middle - sineSquared * excess, 0.0))) * perSineSquared;
    vec4 centre = start + along * clamp(entry * slant - lead, 0.0, span);
    float closest = dot(centre, direction);
    vec4 across = closest * direction - centre;
    float halfChord = sqrt(max(radius * radius - dot(across, across), 0.0));
    path = passing + closest - halfChord;

    vec3 normal = normalize(across.xyz - (halfChord + 1e-6) * direction.xyz);
    float cover = path > 0.0 ? clamp(0.5 + pixels, 0.0, 1.0) : 0.0;
    result = vec4(toneMap(softShade(normal, direction.xyz)), cover * style.w);
    gl_FragDepth = cover > 0.0 ? depthAt(path * direction.z) : 1.0;
#endif
}
