// A rectangle of the screen that lies along a capsule's section, its halo or its ghost.
// Texels: both ends, as the eye sees them; colour and radius; glow, ghost, the ghost's depth, and if it is an outline.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

noperspective out vec2 slope;  // of the ray, to the right and upward
flat out vec4 tail, along, colour, parameters;  // `along` is a unit vector, and `colour` ends with the radius
flat out vec4 style;  // the length, and three numbers that each layer has for itself
#if LAYER == OPAQUE
noperspective out vec3 fill, key;  // as much of each as reaches the eye
flat out vec3 toKey, toSky, toGlint, emitted, veil;  // `veil` is what haze and water add
#endif

// The slopes of the two tangents from the eye to a circle that lies wholly ahead.
vec2 tangents(float aside, float ahead, float radius) {
    float spread = radius * sqrt(max(aside * aside + ahead * ahead - radius * radius, 0.0));
    return (aside * ahead + vec2(-spread, spread)) / (ahead * ahead - radius * radius);
}

// A corner of the least rectangle round a capsule in the slice; or of the picture, if the capsule comes too near.
vec2 corner(vec3 a, vec3 b, float radius) {
    if (min(a.z, b.z) < 1.02 * radius) return p3d_Vertex.xy / lens;
    vec2 run = normalize(b.xy / b.z - a.xy / a.z + vec2(1e-6, 0)), across = vec2(-run.y, run.x);
    vec4 first = vec4(tangents(dot(a.xy, run), a.z, radius), tangents(dot(a.xy, across), a.z, radius));
    vec4 last = vec4(tangents(dot(b.xy, run), b.z, radius), tangents(dot(b.xy, across), b.z, radius));
    vec2 place = mix(min(first.xz, last.xz), max(first.yw, last.yw), greaterThan(p3d_Vertex.xy, vec2(0)));
    return place.x * run + place.y * across;
}

void main() {
    int first = 4 * (gl_InstanceID * ROWS_PER_INSTANCE + int(p3d_Vertex.z));
    tail = texelFetch(rows, first);
    colour = texelFetch(rows, first + 2);
    vec4 head = texelFetch(rows, first + 1), look = texelFetch(rows, first + 3);
    if (LAYER == GHOSTS) tail.w = head.w = 0.0;
    float span = distance(tail, head), pixel = pixelSpan * max(length(tail), length(head));
    along = span > 1e-6 ? (head - tail) / span : vec4(0, 0, 0, 1);
    parameters = vec4(0, 0, fineLineWidth, look.y);
    bool visible = colour.w > 0.0;
    float core = colour.w;
    if (LAYER == TRANSLUCENT) colour.w = min(HALO_RADII * core, core + MAX_HALO_CELLS);

    // Only the stretch that comes within its radius of the slice can show.
    float rise = abs(along.w) < 1e-4 ? 1e-4 : along.w;
    vec2 stretch = clamp((vec2(-colour.w, colour.w) - tail.w) / rise, 0.0, span);
    vec4 a = tail + stretch.x * along, b = tail + stretch.y * along, middle = 0.5 * (a + b);
    float gap = max(max(min(a.w, b.w), -max(a.w, b.w)), 0.0), radius = sqrt(max(colour.w * colour.w - gap * gap, 0.0));
    slope = corner(a.xyz, b.xyz, radius + pixel * (LAYER == GHOSTS ? 4.0 * fineLineWidth * look.w : 1.0));
    gl_Position = visible ? vec4(slope * lens, 0, 1) : OFF_SCREEN;

#if LAYER == GHOSTS
    style = vec4(span, look.z, look.w, 0);
    colour.rgb = mix(look.w > 0.0 ? ghostColour(look.y) : colour.rgb, vec3(1), 0.2);
#elif LAYER == TRANSLUCENT
    // A halo is plain to see only in the dark.
    Lights lights = lightsAt(eye + viewFrame * middle, viewFrame * middle, vec2(0));
    float strength = (look.x - HALO_FROM_GLOW) / (1.0 - HALO_FROM_GLOW) / (1.0 + 2.2 * (lights.fill.g + lights.key.g));
    style = vec4(span, strength, core / colour.w, 0);
#else
    // Each corner takes the light on its own side, so that the edge of a shadow passes over it.
    vec3 toward = normalize(vec3(slope, 1)), nearest = p3d_Vertex.x < 0.0 ? a.xyz : b.xyz;
    vec3 side = toward * dot(nearest, toward) - nearest;
    vec4 offset = viewFrame * vec4(nearest + side * (0.6 * radius / max(length(side), radius + 1e-6)), 0);
    Lights lights = lightsAt(eye + offset, offset, vec2(0));
    toKey = lights.toKey.xyz;
    toSky = (vec4(0, 1, 0, 0) * viewFrame).xyz;
    // The glint is of a lamp over the viewer's shoulder, so that there is one in every slice.
    toGlint = normalize(vec3(-0.16, 0.4, 0) - normalize(middle.xyz + vec3(0, 0, 1e-6)));
    vec3 share = lights.tintAndHaze.rgb * (1.0 - lights.tintAndHaze.a);
    veil = lights.tintAndHaze.rgb * lights.tintAndHaze.a * horizon;
    float opacity = 1.0;
#if IN_LAND
    seenThroughWater(viewFrame * vec4(middle.xyz, 0), share, veil, opacity);
#endif
    // Whatever is small and nearly black is an eye or a nose, and shines.
    float gloss = 1.0 - smoothstep(0.16, 0.24, max(max(colour.r, colour.g), colour.b));
    colour.rgb = pow(max(colour.rgb, 1e-4), vec3(2.2));
    fill = share * (1.0 - look.x) * (lights.fill.rgb + lights.fill.a * vec3(0.8, 0.64, 0.44));
    key = share * (1.0 - look.x) * lights.key;
    emitted = share * look.x * (1.1 * colour.rgb + 0.35);
    veil += share * look.x * colour.rgb;
    style = vec4(span, 0, gloss, opacity);
#endif
}
