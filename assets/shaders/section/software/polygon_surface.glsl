// The shape whose polygon covers this pixel, as shape.vert hands it on.
flat in vec4 shapeRows[7], cellNormal, boxNormal;
flat in vec2 numberAndGap;
in vec4 inBox;
#define SHAPE_ROW(n) shapeRows[n]

Surface polygonSurface(vec4 direction) {
    Shape shape = SHAPE_OF(SHAPE_ROW);
#if ROUND
    shape.size.y = -1.0;
    float t = entryDistance(rayAlong(eye, direction), shape);
    if (t == FAR || t <= 0.0) discard;
    vec4 normal = (eye + t * direction - shape.centre) / shape.size.x;
#else
    vec4 normal = cellNormal;
    float t = numberAndGap.y / max(-dot(normal, direction), 1e-6);
#endif
    // The mask tells the compiler that this is no block.
    return Surface(t, vec4(0), normal, materialOf(shape.material), hueOf(shape.material), int(numberAndGap.x) & 255, shape);
}

FaceSample samplePolygon(Surface surface, vec4 direction) {
#if ROUND
    return sampleBall(surface, direction, surface.t);
#else
    return sampleBox(surface, boxNormal, inBox, LINE_WIDTH * max(lineWeight, 1.0) * fwidth(inBox));
#endif
}

// The glass blocks that the ray crosses before `limit`.
Layers glassBefore(vec4 direction, Differential differential, float limit) {
    Layers layers = noLayers();
#if GLASS_BLOCKS
    Ray ray = rayFrom(eye, direction, 0.0);
    Progress progress = Progress(AIR, 0.0);
    int stepsLeft = MAX_STEPS;
    bool continuing;
    do {
        Surface pane = nextSurface(ray, progress, limit, false);
        bool glass = hasAny(pane.material, IS_GLASS);
        if (glass) addLayer(layers, pane, sampleFace(pane, ray, differential, pane.t), ray);
        continuing = glass || pane.material == AIR;
    } while (continuing && --stepsLeft > 0);
#endif
    return layers;
}
