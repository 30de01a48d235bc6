// One fixed shape, over a section that was drawn without it. The depth test hides it where a block is nearer.
flat in vec4 cellNormal;
flat in vec2 own;
out vec4 result;

// The glass blocks that the ray crosses before `limit`.
Veil panesBefore(vec4 way, Spread spread, float limit) {
    Veil veil = noVeil();
#if GLASS
    Ray ray = rayFrom(eye, way, 0.0);
    Passage passage = Passage(AIR, 0.0);
    int left = MAX_STEPS;
    bool going;
    do {
        Surface pane = meet(ray, passage, limit, false);
        bool glass = among(GLASS_KINDS, pane.kind);
        if (glass) addLayer(veil, pane, ray, spread, pane.t);
        going = glass || pane.kind == AIR;
    } while (going && --left > 0);
#endif
    return veil;
}

// Blending makes rgb * (a + what is there already) of this. The picture holds roots of light, so the tint is
// exact, and what the glass adds is exact over a middling grey.
vec4 film(Veil veil) {
    const vec3 GREY = vec3(0.3);
    vec3 tint = sqrt(veil.through * (1.0 - veil.seams.cover));
    vec3 over = shown(withSeams(veil.gathered + veil.through * GREY, veil.seams.cover));
    return vec4(tint, dot(over / tint - shown(GREY), vec3(1.0 / 3.0)));
}

void main() {
    vec4 way = wayThrough(gl_FragCoord.xy - halfSize);
    float shrink = inversesqrt(dot(way, way));
    Spread spread = Spread(rightward * shrink, upward * shrink);
    Ray ray = rayAlong(eye, way * shrink);
    Shape shape = shapeNumber(0);
#if ROUND
    float t = enter(ray, shape);
    if (t == FAR || t <= 0.0) discard;
    vec4 normal = shapeNormal(shape, eye + t * ray.way);
    gl_FragDepth = depthAt(t * shrink);
#else
    vec4 normal = cellNormal;
    float t = own.y / max(-dot(normal, ray.way), 1e-6);
#endif
    Surface surface = Surface(t, vec4(0), normal, kindOf(shape.material), shape.material >> HUE_SHIFT, int(own.x) & 255);
#if HITS
    result = reportCells ? surface.cell : vec4(8, surface.shape, 1, 0);
#elif FILM
    Veil veil = noVeil();
    addLayer(veil, surface, ray, spread, t);
    result = film(veil);
#else
    Veil veil = panesBefore(ray.way, spread, t);
    result = vec4(shown(throughVeil(colourOf(surface, ray, spread, t), veil, ray.way, t)), 1);
#endif
}
