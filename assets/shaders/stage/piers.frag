// A cornice parts the pier from the block that it carries, so that it is never taken for one.
uniform vec3 tones[6];

in vec2 local;
in vec4 colour;
in float screenHeight;
flat in vec2 style;
out vec4 result;

void main() {
    float arch = 0.62 - length(vec2(local.x, max(1.15 - 2.0 * local.y, 0.0)));
    float opening = style.x * clamp(0.5 + arch * style.y, 0.0, 1.0);
    float cornice = style.x * clamp(0.5 + (0.15 - 2.0 * local.y) * style.y, 0.0, 1.0);
    vec3 wall = mix(colour.rgb, colour.rgb * tones[3] * 0.72, opening);
    // The mist is thick at the foot of the screen, where the toolbar stands.
    float opacity = smoothstep(0.0, 1.0, colour.a) * smoothstep(0.0, 0.13, screenHeight) * (1.0 - 0.3 * opening);
    result = vec4(mix(wall, tones[5] * (0.45 + 0.6 * colour.rgb), cornice), opacity);
}
