// What lies between the eye and a surface, and the colour in which that surface is seen.

// What the glass and mirrors so far do to the light from beyond them.
struct Layers {
    vec3 addedLight, transmittance;
    Seams seams;
    float count;
};

void addLayer(inout Layers layers, Surface surface, FaceSample pane, Ray ray) {
    float fresnel = fresnelOf(surface.material, vec4(abs(dot(surface.normal, ray.direction)))).x;
    bool framed = MIRRORS == 1 && hasAny(surface.material, IS_MIRROR) && surface.shape < 0;
#if AIMING
    layers.addedLight += layers.transmittance * markAim(vec3(0), surface, pane);
#endif
#if MIRRORS || MIRROR_FRAMES
    bool rim = hasAny(surface.material, IS_MIRROR) && surface.shape >= 0 && surface.geometry.size.y > 0.0
        && pane.inset < 0.28;
    if (rim || (framed && onFrame(surface, ray.origin + surface.t * ray.direction))) {
        layers.addedLight += layers.transmittance * BRASS * roomLight() * (0.45 + 2.5 * min(pane.inset, 0.28));
        layers = Layers(layers.addedLight, vec3(0), Seams(layers.seams.cover, 0.0), layers.count + 0.5);
    }
#endif
    if (!framed) addSeam(layers.seams, pane.edge);
    layers.transmittance *= paintOf(surface.material).rgb;
    layers.addedLight += layers.transmittance * fresnel * roomLight();
    layers.transmittance *= 1.0 - fresnel;
    layers.count++;
}

Layers noLayers() { return Layers(vec3(0), vec3(1), Seams(0.0, SEAM_STRENGTH), 0.0); }

// An opaque surface through the haze. `path` is the ray's whole length, mirrors and all.
vec3 colourOf(Surface surface, FaceSample face, Ray ray, Differential differential, float path) {
    vec4 point = ray.origin + surface.t * ray.direction;
    vec4 pixel = footprint(differential, ray.direction, surface.normal, path);
    vec3 colour = shade(surface, face, point, ray.direction, pixel, path);
#if AIMING
    colour = markAim(colour, surface, face);
#endif
    return mix(colour, horizon(), hazeOn(surface, ray.direction, path));
}

// `direction` and `span` are those of the ray's first straight stretch.
vec3 throughLayers(vec3 colour, Layers layers, vec4 direction, float span) {
    vec3 light = layers.addedLight + layers.transmittance * colour + glowAlong(eye, direction, span);
    return withSeams(light, layers.seams.cover);
}
