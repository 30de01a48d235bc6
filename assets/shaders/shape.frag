// One fixed shape, over a section that was drawn without it. The depth test hides it where a block is nearer.
out vec4 result;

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
    Surface surface = ownSurface(ray.way);
    float t = surface.t;
#if ROUND
    gl_FragDepth = depthAt(t * shrink);
#endif
#if HITS
    result = reportCells ? surface.cell : vec4(8, surface.shape, 1, 0);
#elif FILM
    Veil veil = noVeil();
    addLayer(veil, surface, ownPatch(surface, ray.way), ray);
    result = film(veil);
#else
    Veil veil = panesBefore(ray.way, spread, t);
    vec3 colour = colourOf(surface, ownPatch(surface, ray.way), ray, spread, t);
    result = vec4(shown(throughVeil(colour, veil, ray.way, t)), 1);
#endif
}
