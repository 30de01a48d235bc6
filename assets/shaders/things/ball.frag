in vec2 slope;
flat in vec4 colour, look, centre;

#if LAYER != GHOSTS
in vec4 tintAndHaze;
flat in mat4 axes;
flat in vec4 fill, toKey, tilt;
flat in vec3 key;

// A ball is a tesseract blown round, with a panel for each cell. Across the panels lies a chequer
// of sixteen, so that a slice within one panel still shows every turn. `blur` is a pixel's width.
vec3 pattern(vec4 local, float blur) {
    vec4 across = local * mat4(1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, 1, -1, -1, 1);
    float chequer = sign(across.x * across.y * across.z * across.w);
    chequer *= min(minComponent(abs(across)) / (1.5 * blur), 1.0);
    vec3 plain = colour.rgb * 0.8 + (0.1 * colour.rgb + 0.16) * (0.5 + 0.5 * chequer) * (1.0 - 0.75 * look.x);

    vec4 size = abs(local), chosen = step(maxComponent(size), size);
    vec3 panel = colourFacing(normalize(chosen * local), minusCodes, plusCodes);
    float seam = clamp(0.5 + (0.035 - maxComponent(size) + maxComponent(size * (1.0 - chosen))) / (1.4 * blur), 0.0, 1.0);
    panel = mix(panel * (1.0 + 0.08 * chequer), vec3(0.85, 0.82, 0.75), seam * min(0.06 / blur, 1.0));
    return colour.r < 0.0 ? panel : plain;
}
#endif

void main() {
    vec3 direction = normalize(vec3(slope, 1));
    float closest = dot(centre.xyz, direction), radius = sqrt(max(look.w * look.w - centre.w * centre.w, 1e-12));
    vec3 aside = closest * direction - centre.xyz;
    float miss = length(aside), perPixel = length(vec2(dFdx(miss), dFdy(miss))) + 1e-7;
    float inside = (radius - miss) / perPixel, path = closest - sqrt(max(radius * radius - miss * miss, 0.0));
    float cover = path > 0.0 ? clamp(0.5 + inside, 0.0, 1.0) : 0.0;
    vec4 normal = normalize(vec4(path * direction, 0) - centre);
    float facing = max(-dot(normal.xyz, direction), 0.0);

#if LAYER == GHOSTS
    float count = max(round(0.45 * radius / (look.x * lineWidth)), 6.0) / 6.28319;
    float inkStrength = dashes(atan(aside.y, aside.x) * count, perPixel / radius * count);
    result = ghostPixel(colour.rgb, abs(inside - 1.5 * lineWidth), inkStrength, 1.45 - 0.8 * facing, path);
    result.a *= cover;
    gl_FragDepth = depthAt(path * direction.z);
#else
    vec3 albedo = pattern(normal * axes, perPixel / look.w / max(facing, 0.25)) * (0.72 + 0.3 * facing);
    vec3 displayed = shade(albedo, look, Lights(fill, key, toKey, tilt, tintAndHaze), normal, direction, 0.45);
    float line = clamp(1.6 * lineWidth - inside, 0.0, 1.0), grazing = (1.0 - facing) * (1.0 - facing);
    vec4 pixel = vec4(mix(displayed, edgeColour(displayed, look.y), line), cover * mix(colour.a, 1.0, grazing));
#if LAYER == REFLECTED
    showInMirror(pixel, path * direction);
#else
    result = pixel;
    gl_FragDepth = cover > 0.0 ? depthAt(path * direction.z) : 1.0;
#endif
#endif
}
