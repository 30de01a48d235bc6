// One fixed shape, over a section that was drawn without it. The depth test hides it where a block is nearer.
out vec4 result;

// Blending makes rgb * (a + what is there already) of this. The picture holds roots of light, so that is only
// a straight line through the true results over two greys.
vec4 glassBlend(Layers layers) {
    const vec3 DARK = vec3(0.03), PALE = vec3(0.45);
    vec3 added = withSeams(layers.addedLight, layers.seams.cover);
    vec3 transmittance = layers.transmittance * (1.0 - layers.seams.cover);
    vec3 low = toneMap(added + transmittance * DARK);
    vec3 slope = (toneMap(added + transmittance * PALE) - low) / (toneMap(PALE) - toneMap(DARK));
    return vec4(slope, dot(low, vec3(1)) / dot(slope, vec3(1)) - toneMap(DARK).x);
}

void main() {
    vec4 direction = directionThrough(gl_FragCoord.xy - halfSize);
    float inverseLength = inversesqrt(dot(direction, direction));
    Differential differential = Differential(rightward * inverseLength, upward * inverseLength);
    Ray ray = rayAlong(eye, direction * inverseLength);
    Surface surface = polygonSurface(ray.direction);
    float t = surface.t;
#if ROUND
    gl_FragDepth = depthAt(t * inverseLength);
#endif
#if DEPTH_ONLY
    result = vec4(0);
#elif HITS
    result = reportCells ? surface.cell : vec4(8, surface.shape, 1, 0);
#elif BLENDED
    Layers layers = noLayers();
    addLayer(layers, surface, samplePolygon(surface, ray.direction), ray);
    result = glassBlend(layers);
#else
    Layers layers = glassBefore(ray.direction, differential, t);
    vec3 colour = colourOf(surface, samplePolygon(surface, ray.direction), ray, differential, t);
    result = vec4(toneMap(throughLayers(colour, layers, ray.direction, t)), 1);
#endif
}
