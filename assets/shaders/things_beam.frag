in vec2 slope;
flat in vec4 colour, style, before, tail, head, after;
flat in vec3 anaTint, kataTint;

// How near a ray from the eye comes to a stretch, and how far along the stretch that is, from 0 to 1.
vec2 approach(vec4 way, vec4 from, vec4 to) {
    vec4 start = from - way * dot(from, way), run = to - way * dot(to, way) - start;
    float along = clamp(-dot(start, run) / (dot(run, run) + 1e-12), 0.0, 1.0);
    return vec2(length(start + along * run), along);
}

void main() {
    vec4 way = vec4(normalize(vec3(slope, 1)), 0), flatten = vec4(1, 1, 1, 0);
    float perPixel = abs(dFdx(slope.x)) * way.z;

    // The beam itself is all within its radius of the line, in four dimensions.
    vec2 near = approach(way, tail, head);
    float path = dot(mix(tail, head, near.y), way), radius = max(style.x, 0.6 * perPixel * path);
    float core = clamp(0.5 + (radius - near.x) / (perPixel * abs(path)), 0.0, 1.0);
    float halo = max(1.0 - near.x / (HALO * style.x), 0.0);
    float heart = max(1.0 - near.x * near.x / (radius * radius), 0.0);
    // At a joint, only the nearer stretch glows.
    bool nearest = (before == tail || near.x < approach(way, before, tail).x - 1e-5)
        && near.x <= approach(way, head, after).x + 1e-5;
    float glow = nearest ? max(core, 0.75 * halo * halo) : 0.0;
    vec4 solid = vec4(mix(colour.rgb, vec3(1), 0.8 * heart * heart), glow);

    // Its ghost is the line pressed flat into the slice: long dashes for ana, and dots for kata.
    vec2 pressed = approach(way, tail * flatten, head * flatten);
    vec4 point = mix(tail, head, pressed.y);
    float ghostPath = dot(point, way), pixel = perPixel * abs(ghostPath);
    float stretch = distance(tail.xyz, head.xyz), run = (style.y + pressed.y * stretch) / 0.3;
    float lengthwise = max(abs(fract(run) - 0.5) - (point.w > 0.0 ? 0.27 : 0.0), 0.0) * 0.3;
    float width = max(point.w > 0.0 ? 0.012 : 0.035, 1.2 * pen * pixel);
    float inside = (width - length(vec2(pressed.x, lengthwise))) / pixel;
    float mark = clamp(0.5 + inside, 0.0, 1.0) * (point.w > 0.0 ? 1.0 : clamp(2.4 * pen - inside, 0.15, 1.0));
    mark *= smoothstep(0.5, 1.5, abs(point.w) / style.x);
    mark *= stretch > 0.01 ? max(1.0 - abs(point.w) / GHOST_REACH, 0.0) : 0.0;
    vec4 faint = vec4(mix(point.w > 0.0 ? anaTint : kataTint, vec3(1), 0.2), mark);

    float opacity = solid.a + faint.a * (1.0 - solid.a);
    if (solid.a < faint.a) path = ghostPath;
    result = vec4(mix(faint.rgb, solid.rgb, solid.a / max(opacity, 1e-6)), opacity);
    result.a *= colour.a * smoothstep(0.15, 0.5, path);
    gl_FragDepth = depthAt((path - style.x) * way.z);
}
