// The shape whose polygon covers this pixel, as shape.vert hands it on.
flat in vec4 ownRows[7], cellNormal, boxNormal;
flat in vec2 own;
in vec4 inBox;
#define OWN_ROW(n) ownRows[n]

Surface ownSurface(vec4 way) {
    Shape shape = SHAPE_OF(OWN_ROW);
#if ROUND
    shape.size.y = -1.0;
    float t = enter(rayAlong(eye, way), shape);
    if (t == FAR || t <= 0.0) discard;
    vec4 normal = (eye + t * way - shape.centre) / shape.size.x;
#else
    vec4 normal = cellNormal;
    float t = own.y / max(-dot(normal, way), 1e-6);
#endif
    // The mask tells the compiler that this is no block.
    return Surface(t, vec4(0), normal, materialOf(shape.material), hueOf(shape.material), int(own.x) & 255, shape);
}

Patch ownPatch(Surface surface, vec4 way) {
#if ROUND
    return ballPatch(surface.normal, way);
#else
    return boxPatch(boxNormal, ownRows[1] - abs(inBox), LINE_WIDTH * max(inking, 1.0) * fwidth(inBox));
#endif
}

// The glass blocks that the ray crosses before `limit`.
Veil panesBefore(vec4 way, Spread spread, float limit) {
    Veil veil = noVeil();
#if PANES
    Ray ray = rayFrom(eye, way, 0.0);
    Passage passage = Passage(AIR, 0.0);
    int left = MAX_STEPS;
    bool going;
    do {
        Surface pane = meet(ray, passage, limit, false);
        bool glass = hasAny(pane.kind, IS_GLASS);
        if (glass) addLayer(veil, pane, patchAt(pane, ray, spread, pane.t), ray);
        going = glass || pane.kind == AIR;
    } while (going && --left > 0);
#endif
    return veil;
}
