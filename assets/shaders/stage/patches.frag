// Each shape gives the pixel's distance inside its outline, which yields both the rim and a smooth edge.
flat in vec4 fill;
flat in vec4 rim;
flat in vec4 style;
flat in vec2 extent;
in vec2 local;
out vec4 result;

void main() {
    vec2 sides = (1.0 - abs(local)) * style.zw;
    float inside = min(sides.x, sides.y);
#if FLOOR
    vec2 joints = (0.5 - abs(fract((local + 1.0) * extent) - 0.5)) / extent * style.zw;
    vec4 colour = mix(fill, rim, clamp(1.0 - min(joints.x, joints.y), 0.0, 1.0));
    colour.a *= mix(1.0, max(1.0 - dot(local, local), 0.0), style.y);
#else
    int shape = int(style.x);
    float detail = style.y, rimShare = 0.0, strength = 1.0;
    float past = local.x + local.y, slope = length(vec2(dFdx(past), dFdy(past)));
    if (shape == PANEL) {
        vec2 deep = sides - max(detail * style.zw, 0.6);
        rimShare = clamp(0.5 - min(deep.x, deep.y), 0.0, 1.0);
    } else if (shape == FACET) {
        inside = min(inside, -past / slope);
    } else {
        float radius = length(local), perPixel = max(length(local / style.zw), 1e-4) / max(radius, 1e-4);
        float glow = max(1.0 - radius * radius, 0.0);
        inside = (1.0 - radius) / perPixel - 0.3;
        if (shape == DISC) rimShare = clamp(0.5 + (radius - 1.0 + detail) / perPixel, 0.0, 1.0);
        if (shape == BALL) rimShare = smoothstep(0.35, 1.55, length(local - vec2(-0.3, 0.4)));
        if (shape == GLOW) strength = glow * mix(glow * glow, 1.0, detail);
    }
    vec4 colour = mix(fill, rim, rimShare);
    colour.a *= strength;
#endif
    // Cover is whole right up to the outline, so that no seam opens between shapes that meet.
    result = vec4(colour.rgb, colour.a * clamp(inside + 0.9, 0.0, 1.0));
}
