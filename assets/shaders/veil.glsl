// What lies between the eye and a surface, and the colour in which that surface is seen.

// What the glass and mirrors so far do to the light from beyond them.
struct Veil {
    vec3 gathered, through;
    Seams seams;
    float layers;
};

void addLayer(inout Veil veil, Surface surface, Patch pane, Ray ray) {
    float sheen = sheenOf(surface.kind, vec4(abs(dot(surface.normal, ray.way)))).x;
    bool framed = MIRRORS == 1 && hasAny(surface.kind, IS_MIRROR) && surface.shape < 0;
#if AIMING
    veil.gathered += veil.through * markAim(vec3(0), surface, pane);
#endif
#if MIRRORS || REFLECTION
    bool rim = hasAny(surface.kind, IS_MIRROR) && surface.shape >= 0 && surface.form.size.y > 0.0 && pane.inset < 0.28;
    if (rim || (framed && onFrame(surface, ray.from + surface.t * ray.way))) {
        veil.gathered += veil.through * BRASS * roomLight() * (0.45 + 2.5 * min(pane.inset, 0.28));
        veil = Veil(veil.gathered, vec3(0), Seams(veil.seams.cover, 0.0), veil.layers + 0.5);
    }
#endif
    if (!framed) addSeam(veil.seams, pane.edge);
    veil.through *= paintOf(surface.kind).rgb;
    veil.gathered += veil.through * sheen * roomLight();
    veil.through *= 1.0 - sheen;
    veil.layers++;
}

Veil noVeil() { return Veil(vec3(0), vec3(1), Seams(0.0, SEAM_STRENGTH), 0.0); }

// An opaque surface through the haze. `path` is the ray's whole length, mirrors and all.
vec3 colourOf(Surface surface, Patch face, Ray ray, Spread spread, float path) {
    vec4 point = ray.from + surface.t * ray.way;
    vec3 colour = shade(surface, face, point, ray.way, footprint(spread, ray.way, surface.normal, path), path);
#if AIMING
    colour = markAim(colour, surface, face);
#endif
    return mix(colour, horizon(), hazeOn(surface, ray.way, path));
}

// `way` and `span` are those of the ray's first straight stretch.
vec3 throughVeil(vec3 colour, Veil veil, vec4 way, float span) {
    return withSeams(veil.gathered + veil.through * colour + glowAlong(eye, way, span), veil.seams.cover);
}
