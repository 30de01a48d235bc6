// A software driver runs every branch, so kinds above RICHEST are left out when it is compiled.
// Stone wears its place's colours and carving. Plates, cages and crates look the same everywhere.
uniform vec3 tones[6];
uniform vec4 settled;
uniform vec4 carving;  // joints across and up a wall, the share of walls with a window, the depth of the trim

flat in vec4 style;
flat in vec4 frame;
flat in vec4 overlay;
flat in float openToSky;
in vec4 local;
in vec3 light;
out vec4 result;

const vec3 TEAL = vec3(0.13, 0.62, 0.6), PLATE = vec3(0.78, 0.98, 0.92), WOOD = vec3(0.88, 0.6, 0.33);
const vec3 CAGE = vec3(0.98, 0.42, 0.48);
const vec3 LAMP = vec3(1.3, 0.95, 0.55);

float pixelsPerUnit = 1.0;  // pixels to a unit of `local`

float coverage(float depth) {
    return clamp(0.5 + depth * pixelsPerUnit, 0.0, 1.0);
}

vec3 stonework(vec3 wall, vec2 at, bool windowed) {
    vec2 course = (0.5 + 0.5 * at) * carving.xy;
    course.x += 0.5 * floor(course.y);
    vec2 joint = (0.5 - abs(fract(course) - 0.5)) / carving.xy;
    wall *= 1.0 - 0.1 * settled.w * coverage(0.025 - 2.0 * min(joint.x, joint.y));
    float arch = min(0.24 - length(vec2(at.x, max(at.y - 0.05, 0.0))), at.y + 0.55);
    float window = settled.w * float(windowed && style.w < carving.z);
    wall = mix(wall, tones[5], window * coverage(arch + 0.06));
    wall = mix(wall, mix(0.5 * tones[3], LAMP, clamp(0.25 - 1.5 * at.y, 0.0, 1.0)), window * coverage(arch));
    float wave = fract(2.0 * at.x) - 0.5;
    return mix(wall, tones[5], openToSky * coverage(at.y - 1.0 + carving.w * (1.0 - 1.6 * wave * wave)));
}

vec3 dialPlate(vec3 body, vec2 at, float size, vec3 plate, vec3 ink) {
    float radius = length(at) / size;
    float notch = min(0.05 - min(abs(at.x), abs(at.y)), 0.11 - abs(radius - 0.72));  // one for each quarter turn
    float marks = max(notch, 0.035 - abs(radius - 0.36));
    return mix(body, mix(plate, ink, coverage(marks)), coverage(size * (1.0 - radius)));
}

void main() {
    int kind = int(style.x);
    vec2 at = local.xy, sides = (1.0 - abs(at)) * frame.xy, outline = (1.0 - at * frame.zw) * frame.xy;
    float rim = max(abs(at.x), abs(at.y));
    pixelsPerUnit = min(frame.x, frame.y);
    vec3 colour, edge, lit = light;
    if (RICHEST <= DIAL || kind <= DIAL) {
        colour = mix(tones[1], tones[0], style.z) * (1.02 - 0.04 * style.w);
        edge = mix(tones[0], tones[1] * tones[2], 0.6) * 0.9;
#if SHADOWS
        if (style.z < 0.5) colour = stonework(colour, at, kind == STONE);
        else colour = mix(colour, tones[1], 0.3 * settled.w * coverage(0.016 - abs(rim - 0.86)));
#endif
        if (kind == DIAL) colour = dialPlate(colour, at, mix(0.62, 0.8, style.z), TEAL * (1.1 + 0.1 * style.z), PLATE);
        if (kind == DIAL) colour = mix(colour, 1.1 * TEAL, coverage(rim - 0.91));  // this shows under a load too
    } else if (RICHEST == GYRO || kind == GYRO) {
        // With no perspective, the ball is a disc about the block's centre on the screen.
        float bars = coverage(rim - 0.76), shade = smoothstep(0.2, 1.3, length(local.zw - vec2(-0.25, 0.3)));
        vec3 ball = mix(vec3(1, 0.98, 0.95), vec3(0.85, 0.5, 0.6), shade);
        ball = mix(ball, CAGE, 0.8 * coverage(0.03 - abs(local.w + 0.2 - 0.3 * local.z * (local.z + 1.0))));
        colour = mix(mix(vec3(0.42, 0.16, 0.32), ball, coverage(0.85 - length(local.zw))), CAGE, bars);
        lit = mix(vec3(1), light, bars);
        edge = 0.85 * CAGE;
    } else {
        float brace = 0.2 - abs(abs(at.x) - abs(at.y));
        colour = WOOD * mix(0.68, 1.1, coverage(kind == CRATE ? max(rim - 0.72, brace) : rim - 0.8));
        if (kind == LOOSE_DIAL) colour = dialPlate(colour, at, 0.68, 1.2 * TEAL, PLATE);
        edge = 0.7 * WOOD;
    }
    // Faces meet in one colour, so that the line between them is smooth.
    colour = mix(colour * lit, edge * (0.55 + 0.35 * lit), clamp(1.25 - min(sides.x, sides.y), 0.0, 1.0));
    result = vec4(colour * overlay.a + overlay.rgb, style.y * clamp(min(outline.x, outline.y) + 0.8, 0.0, 1.0));
}
