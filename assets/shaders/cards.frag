// Each shape gives the pixel's distance inside its outline, which yields both the rim and a smooth edge.
flat in vec4 fill;
flat in vec4 rim;
flat in vec4 style;
in vec2 local;
out vec4 result;

void main() {
    int shape = int(style.x);
    float detail = style.y;
    vec2 sides = (1.0 - abs(local)) * style.zw;
    float inside = min(sides.x, sides.y);
    vec4 colour = fill;
    float rimmed = 0.0;

    if (shape == PANEL) {
        vec2 past = sides - max(detail * style.zw, 0.6);
        rimmed = clamp(0.5 - min(past.x, past.y), 0.0, 1.0);
        colour.rgb *= 1.0 + 0.06 * local.y;
    } else if (shape == SHADE) {
        float near = 0.5 + 0.5 * local.y;
        colour.a *= near * near;
    } else if (shape == FACET) {
        float past = local.x + local.y;
        inside = min(inside, -past / length(vec2(dFdx(past), dFdy(past))));
    } else {
        float radius = length(local), perPixel = max(length(local / style.zw), 1e-4) / max(radius, 1e-4);
        inside = (1.0 - radius) / perPixel;
        if (shape == DISC) {
            rimmed = clamp(0.5 + (radius - 1.0 + detail) / perPixel, 0.0, 1.0);
        } else if (shape == DIAL) {
            // A notch marks each quarter turn.
            float notch = min(0.065 - min(abs(local.x), abs(local.y)), 0.13 - abs(radius - 0.74));
            rimmed = clamp(0.5 + max(notch, 0.13 - radius) / perPixel, 0.0, 1.0);
        } else if (shape == BALL) {
            rimmed = smoothstep(0.35, 1.55, length(local - vec2(-0.3, 0.4)));
        } else {
            float glow = max(1.0 - radius * radius, 0.0);
            colour.a *= glow * mix(glow * glow, 1.0, detail);
        }
    }
    colour = mix(colour, rim, rimmed);
    // Cover is whole right up to the outline, so that no seam opens between cards that meet.
    result = vec4(colour.rgb, colour.a * clamp(inside + 0.9, 0.0, 1.0));
}
