// A ray against a capsule in four dimensions. The opaque layer draws its section, and the translucent one its halo.
in vec2 slope;
flat in vec4 tail, along, colour, style;
#if LAYER == OPAQUE
in vec3 fill, key;
flat in vec3 toKey, toSky, share, veil;
#endif

#define radius colour.w
#define span style.x

#if LAYER == OPAQUE
// Like felt: the light wraps well round it, and catches its rim.
vec3 softShade(vec3 normal, vec3 direction) {
    float facing = max(-dot(normal, direction), 0.0), rim = (1.0 - facing) * (1.0 - facing), up = dot(normal, toSky);
    float sunward = smoothstep(-0.45, 0.85, dot(normal, toKey));
    vec3 light = fill * (0.98 + 0.3 * up + 0.25 * facing) + key * (0.2 - 0.06 * up + 0.85 * sunward);
    // What is in its own shade deepens in colour, and does not only darken.
    vec3 lit = colour.rgb * mix(0.55 + 0.45 * colour.rgb, vec3(1), 0.55 + 0.45 * up) * light;
    lit += (0.25 + colour.rgb) * light * (0.3 * rim * rim * (0.6 + 0.4 * up));
    // The glint is of a lamp over the viewer's shoulder, so that there is one in every slice.
    float glint = smoothstep(0.88, 0.92, dot(normal, normalize(vec3(-0.38, 0.5, 0) - direction)));
    lit += style.z * glint * (0.5 + light);
    return mix(lit, colour.rgb * (0.9 + 0.9 * facing) + 0.5 * facing * facing * facing, style.y);
}
#endif

void main() {
    vec4 direction = vec4(normalize(vec3(slope, 1)), 0);
    // Places count from where the ray passes the tail, so that they stay exact for a small capsule far away.
    float passing = dot(tail, direction), slant = dot(along, direction), sine = max(1.0 - slant * slant, 1e-5);
    vec4 start = tail - passing * direction;
    float lead = dot(start, along), aside = dot(start, start), nearest = clamp(-lead / sine, 0.0, span);
    float missSquared = max(aside + nearest * (2.0 * lead + nearest * sine), 0.0);
    float path = passing + nearest * slant;

#if LAYER == TRANSLUCENT
    float miss = sqrt(missSquared) / radius, falling = max(1.0 - miss, 0.0);
    float glow = falling * falling * (0.45 + 1.5 * style.z * style.z / (style.z * style.z + miss * miss));
    result = vec4(colour.rgb * min(glow * style.y * smoothstep(0.0, radius, path), 1.0), 1);
    gl_FragDepth = depthAt((path - 0.7 * radius) * direction.z);
#elif LAYER == GHOSTS
    float miss = sqrt(missSquared), outside = (miss - radius) / (length(vec2(dFdx(miss), dFdy(miss))) + 1e-7);
    bool isOutline = style.z > 0.0;
    if (path < 0.0 || outside > (isOutline ? 3.0 * lineWidth : 0.0)) discard;
    // Dashes are cut by stripes across the picture, so that they run on from one capsule to the next.
    vec2 cuts = gl_FragCoord.xy / (14.0 * lineWidth);
    vec2 normal = abs(vec2(dFdx(miss), dFdy(miss)));
    float inkStrength = isOutline ? dashes(normal.x > normal.y ? cuts.y : cuts.x, 0.07 / lineWidth) : 0.0;
    result = ghostPixel(colour.rgb, abs(outside - 1.1 * lineWidth), inkStrength, isOutline ? 0.0 : 1.7, path);
    gl_FragDepth = depthAt(style.y);
#else
    float inside = radius * radius - missSquared;
    float pixels = inside / (length(vec2(dFdx(inside), dFdy(inside))) + 1e-12);
    // Where the ray enters the endless cylinder tells which ball, of all along the capsule, it meets first.
    float middle = -slant * lead, excess = aside - lead * lead - radius * radius;
    float entry = (middle - sqrt(max(middle * middle - sine * excess, 0.0))) / sine;
    vec4 centre = start + along * clamp(entry * slant - lead, 0.0, span);
    float closest = dot(centre, direction);
    vec4 across = closest * direction - centre;
    float halfChord = sqrt(max(radius * radius - dot(across, across), 0.0));
    path = passing + closest - halfChord;

    vec3 normal = normalize(across.xyz - (halfChord + 1e-6) * direction.xyz);
    float cover = path > 0.0 ? clamp(0.5 + pixels, 0.0, 1.0) : 0.0;
    result = vec4(toneMap(share * softShade(normal, direction.xyz) + veil), cover * style.w);
    gl_FragDepth = cover > 0.0 ? depthAt(path * direction.z) : 1.0;
#endif
}
