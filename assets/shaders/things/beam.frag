in vec2 slope;
flat in vec4 colour, style, before, tail, head, after;
flat in vec3 anaTint, kataTint;

// How near a ray from the eye comes to a stretch, and how far along the stretch that is, from 0 to 1.
vec2 closestApproach(vec4 direction, vec4 first, vec4 last) {
    vec4 start = first - direction * dot(first, direction), run = last - direction * dot(last, direction) - start;
    float along = clamp(-dot(start, run) / (dot(run, run) + 1e-12), 0.0, 1.0);
    return vec2(length(start + along * run), along);
}

void main() {
    vec4 direction = vec4(normalize(vec3(slope, 1)), 0), flatten = vec4(1, 1, 1, 0);
    float perPixel = abs(dFdx(slope.x)) * direction.z;

    // The beam itself is all within its radius of the line, in four dimensions.
    vec2 near = closestApproach(direction, tail, head);
    float path = dot(mix(tail, head, near.y), direction), radius = max(style.x, 0.6 * perPixel * path);
    float core = clamp(0.5 + (radius - near.x) / (perPixel * abs(path)), 0.0, 1.0);
    float halo = max(1.0 - near.x / (HALO_WIDTH * style.x), 0.0);
    float centreGlow = max(1.0 - near.x * near.x / (radius * radius), 0.0);
    // At a joint, only the nearer stretch glows.
    bool nearest = (before == tail || near.x < closestApproach(direction, before, tail).x - 1e-5)
        && near.x <= closestApproach(direction, head, after).x + 1e-5;
    float glow = nearest ? max(core, 0.75 * halo * halo) : 0.0;
    vec4 solid = vec4(mix(colour.rgb, vec3(1), 0.8 * centreGlow * centreGlow), glow);

    // Its ghost is the line pressed flat into the slice: long dashes for ana, and dots for kata.
    vec2 flattened = closestApproach(direction, tail * flatten, head * flatten);
    vec4 point = mix(tail, head, flattened.y);
    float ghostPath = dot(point, direction), pixel = perPixel * abs(ghostPath);
    float stretch = distance(tail.xyz, head.xyz), run = (style.y + flattened.y * stretch) / 0.3;
    float lengthwise = max(abs(fract(run) - 0.5) - (point.w > 0.0 ? 0.27 : 0.0), 0.0) * 0.3;
    float width = max(point.w > 0.0 ? 0.012 : 0.035, 1.2 * lineWidth * pixel);
    float inside = (width - length(vec2(flattened.x, lengthwise))) / pixel;
    float mark = clamp(0.5 + inside, 0.0, 1.0) * (point.w > 0.0 ? 1.0 : clamp(2.4 * lineWidth - inside, 0.15, 1.0));
    mark *= smoothstep(0.5, 1.5, abs(point.w) / style.x);
    mark *= stretch > 0.01 ? max(1.0 - abs(point.w) / GHOST_REACH, 0.0) : 0.0;
    vec4 faint = vec4(mix(point.w > 0.0 ? anaTint : kataTint, colour.rgb, 0.7), mark);

    float opacity = solid.a + faint.a * (1.0 - solid.a);
    if (solid.a < faint.a) path = ghostPath;
    result = vec4(mix(faint.rgb, solid.rgb, solid.a / max(opacity, 1e-6)), opacity);
    result.a *= colour.a * smoothstep(0.15, 0.5, path);
    gl_FragDepth = depthAt((path - style.x) * direction.z);
}
