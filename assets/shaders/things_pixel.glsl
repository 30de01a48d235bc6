// The last steps for a pixel of a solid or a ghost.
out vec4 result;

// `offset` runs from the eye to the surface, or to its reflection. Depth is brought nearer by `bias`.
void finishSolid(vec3 light, float opacity, vec4 offset, vec2 mirror, float bias) {
    float path = length(offset), ahead = dot(offset, forward) * (1.0 - bias), straight = path;
    vec4 way = offset / path;
    if (mirror.x > 0.0) {
        // A reflection shows only where the ray meets a mirror block, and then reaches the thing itself.
        vec4 axis = axisOf(mirror);
        float slope = dot(way, axis);
        straight = (mirror.y - dot(eye, axis)) / slope;
        vec4 met = eye + straight * way, inward = 1e-3 * sign(slope) * axis;
        bool shown = straight > 0.0 && straight < path && among(MIRROR_KINDS, kindAt(floor(met + inward)));
        vec3 share = passing(met - inward, reflect(way, axis), shown ? path - straight - 0.05 : 0.0, true);
        if (!shown || share == vec3(0)) opacity = 0.0;
        light *= share * MIRROR_TINT;
        // The section wrote the mirror's own depth, so reflections keep their order in a thin layer before it.
        float pane = straight * dot(way, forward);
        ahead = pane * (0.997 - 0.008 * pane / ahead);
    }
    if (opacity < 0.01) discard;
    if (glazed) {
        vec3 share = passing(eye, way, straight - 0.02, false);
        light = light * share + (share == vec3(1) ? 0.0 : 0.02) * share;
    }
    result = vec4(shownAt(light, path), opacity);
    gl_FragDepth = depthAt(ahead);
}

// Ana is filled and kata hollow, as their symbols are. `strength` is negative for kata.
// `line` is the cover of its outline, and `fill` that of its body.
vec4 ghostly(float strength, float line, float fill, float path) {
    vec3 colour = ghostColour(strength);
    // A lattice of small triangles that point the way of the symbol.
    vec2 at = gl_FragCoord.xy / (pen * vec2(24, 21));
    at = (fract(vec2(at.x + 0.5 * floor(at.y), at.y)) - 0.5) * pen * vec2(24, 21);
    at.y *= sign(strength);
    float inside = 2.3 * pen - max(0.866 * abs(at.x) + 0.5 * at.y, -at.y);
    float mark = clamp(strength > 0.0 ? 0.5 + inside : 1.05 - abs(inside + 0.2), 0.0, 1.0);
    float wash = fill * (strength > 0.0 ? 0.36 + 0.2 * mark : 0.2 + 0.4 * mark);
    float opacity = mix(wash * abs(strength), sqrt(abs(strength)) * min(3.0 * abs(strength), 1.0), line) * smoothstep(0.25, 1.0, path);
    return vec4(mix(colour, vec3(1), 0.35 * line + 0.35 * mark * min(fill, 1.0) * (1.0 - line)), opacity);
}

// An outline is whole for ana, and dashed for kata. `along` counts dashes.
float dashes(float strength, float along, float perPixel) {
    return strength > 0.0 ? 1.0 : clamp(0.5 + (0.3 - abs(fract(along + 0.5) - 0.5)) / perPixel, 0.0, 1.0);
}
