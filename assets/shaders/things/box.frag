in vec2 local;
in vec3 inCamera;
flat in vec4 colour;
flat in vec3 ghostTint, style;

void main() {
    vec2 perPixel = sqrt(dFdx(local) * dFdx(local) + dFdy(local) * dFdy(local)) + 1e-7;
    vec2 inside = (1.0 - abs(local)) / perPixel;
    float nearest = min(inside.x, inside.y), path = length(inCamera);
    float line = clamp(0.5 + 0.65 * lineWidth - abs(nearest), 0.0, 1.0), fill = clamp(0.5 + nearest, 0.0, 1.0);
    vec2 along = inside.x < inside.y
        ? vec2(local.y, perPixel.y) * style.z : vec2(local.x, perPixel.x) * style.y;
    // Only a narrow margin of each face is washed: a whole face would look like a pane of glass.
    fill *= 0.7 * exp(-max(nearest, 0.0) / (11.0 * lineWidth));
    vec4 outside = ghostPixel(ghostTint, abs(nearest), 0.8 * dashes(along.x, along.y), fill, path);
    result = mix(vec4(colour.rgb, mix(0.4 * fill, 0.95, line) * smoothstep(0.25, 1.0, path)), outside, style.x);
    result.a *= colour.a;
}
