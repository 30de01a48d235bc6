// One fixed shape, over a section that was drawn without it. The depth test hides it where a block is nearer.
out vec4 result;

// Blending makes rgb * (a + what is there already) of this. The picture holds roots of light, so that is only
// a straight line through the true results over two greys.
vec4 film(Veil veil) {
    const vec3 DARK = vec3(0.03), PALE = vec3(0.45);
    vec3 added = withSeams(veil.gathered, veil.seams.cover), through = veil.through * (1.0 - veil.seams.cover);
    vec3 low = shown(added + through * DARK), slope = (shown(added + through * PALE) - low) / (shown(PALE) - shown(DARK));
    return vec4(slope, dot(low, vec3(1)) / dot(slope, vec3(1)) - shown(DARK).x);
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
#if DEPTH_ONLY
    result = vec4(0);
#elif HITS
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
