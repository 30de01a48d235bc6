in vec2 slope;
flat in vec4 colour, look, centre;
flat in vec2 mirror;
flat in mat4 axes;
flat in vec4 stored, toSpots;
flat in vec3 spots;

// A ball is a tesseract blown round, with a panel for each cell. Across the panels lies a chequer
// of sixteen, so that a slice within one panel still shows every turn. `blur` is a pixel's width.
vec3 pattern(vec4 local, float blur) {
    vec4 size = abs(local), chosen = step(most(size), size);
    float seam = most(size) - most(size * (1.0 - chosen));
    int face = int(dot(chosen, vec4(0, 2, 4, 6) + step(0.0, local)));
    vec4 across = local * mat4(1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, 1, -1, -1, 1);
    float chequer = sign(across.x * across.y * across.z * across.w) * min(least(abs(across)) / (1.5 * blur), 1.0);
    if (colour.r >= 0.0) return mix(colour.rgb * 0.8, colour.rgb * 0.9 + 0.16, (0.5 + 0.5 * chequer) * (1.0 - 0.75 * look.x));
    vec3 panel = faceColour(min(face, 7)) * (1.0 + 0.07 * chequer);
    return mix(panel, vec3(0.85, 0.82, 0.75), clamp(0.5 + (0.035 - seam) / (1.4 * blur), 0.0, 1.0) * min(0.06 / blur, 1.0));
}

void main() {
    vec3 way = normalize(vec3(slope, 1));
    float closest = dot(centre.xyz, way), radius = sqrt(look.w * look.w - centre.w * centre.w);
    vec3 aside = closest * way - centre.xyz;
    float miss = length(aside), perPixel = length(vec2(dFdx(miss), dFdy(miss))) + 1e-7;
    float inside = (radius - miss) / perPixel, path = closest - sqrt(max(radius * radius - miss * miss, 0.0));
    float cover = path > 0.0 ? clamp(0.5 + inside, 0.0, 1.0) : 0.0;
    vec4 normal = normalize(vec4(path * way, 0) - centre);
    float facing = -dot(normal.xyz, way);

    if (look.z == 0.0) {
        vec3 paint = pattern(normal * axes, perPixel / look.w / max(facing, 0.25));
        paint = mix(paint, mix(0.45 * paint, vec3(1.3, 1.1, 0.6), 0.75 * look.y), clamp(1.7 * pen - inside, 0.0, 1.0));
        paint *= 0.72 + 0.3 * facing;
        vec4 onward = viewFrame * vec4(way, 0), axis = axisOf(mirror);
        normal = reflect(viewFrame * normal, axis);
        vec3 light = shade(paint, look, Lights(stored, toSpots, spots), normal, reflect(onward, axis), path, 0.45);
        finishSolid(light, cover * mix(colour.a, 1.0, pow(1.0 - max(facing, 0.0), 3.0)), path * onward, mirror, 0.0);
    } else {
        float count = max(round(0.45 * radius / (length(centre.xyz) * pixelSpan * pen)), 6.0) / 6.28319;
        float line = clamp(2.6 * pen - inside, 0.0, 1.0) * dashes(look.z, atan(aside.y, aside.x) * count, perPixel / radius * count);
        result = ghostly(look.z, line, 1.45 - 0.8 * facing, path);
        result.a *= cover;
        gl_FragDepth = depthAt(path * way.z);
    }
}
