// Things are lit as the section lights the world. The lights are found for each vertex, as the eye sees them,
// because software OpenGL is slow to read uniforms and tables for each pixel.
struct Lights {
    vec4 fill;   // what comes from all round; and the torch
    vec3 key;    // the sun and the spotlights as one
    vec4 toKey;
    vec4 tilt;   // toward where more of the fill comes from
    vec4 veil;   // the tint of glass on the way to the eye; and the haze
};

// The baked light round a point, and its share of the sun. Solid cells hold none, and are left out.
vec4 bakedNear(vec4 point) {
    vec4 corner = floor(point - 0.5), part = point - 0.5 - corner, sum = vec4(0), taken = vec4(0);
    float weights = 0.02, bar = 1.0;
    // Of the sixteen cells, only the five corners of the 5-cell that holds the point.
    for (int n = 0; n < 5; n++) {
        float next = most(part * (1.0 - taken));
        int index = indexOf(corner + taken);
        uint word = wordAt(baked, index);
        sum += (bar - next) * vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u);
        weights += word == 0u ? 0.0 : bar - next;
        taken = max(taken, step(next, part * (1.0 - taken)));
        bar = next;
    }
    sum *= 1.02 / (255.0 * weights);
    return vec4(sum.rgb * sum.rgb * BRIGHTEST, sum.a * sunny);
}

// `offset` runs from the eye to a surface or its reflection, and `point` is where the light is taken.
Lights lightsAt(vec4 point, vec4 offset, vec2 mirror) {
    point = reflected(point, mirror);
    vec4 stored = bakedNear(point), axis = axisOf(mirror);
    vec3 key = stored.a * sunlight;
    vec4 toKey = TO_SUN * (key.r + key.g + key.b + 1e-6);
    for (int n = 0; n < spotCount; n++) {
        vec4 toward = spotAt(n) - point;
        float span = length(toward) + 1e-6;
        vec3 power = spotPower(n) * max(1.0 - span / SPOT_REACH, 0.0) / (1.0 + 0.12 * span * span);
        power *= passing(point, toward / span, min(span, SPOT_REACH) - 0.9, true);
        key += power;
        toKey += toward / span * (power.r + power.g + power.b);
    }
    float path = length(offset), haze = min(path * mix(0.011, 0.00007 * path, daylight), 0.7);
    return Lights(
        vec4(ambient * vec3(0.95, 1, 1.15) + stored.rgb, torch / (1.0 + 0.1 * path * path)),
        key,
        reflect(normalize(toKey), axis) * viewFrame,
        reflect(vec4(0.08, 0.3, -0.07, 0.02), axis) * viewFrame,
        vec4(passing(eye, offset / path, glazed && mirror.x == 0.0 ? path - 0.02 : 0.0, false), haze)
    );
}

// The colour on the screen. `look` begins with the glow and the highlight.
vec3 shade(vec3 colour, vec4 look, Lights lights, vec4 normal, vec3 way, float gloss) {
    float facing = abs(dot(normal.xyz, way)), grazing = (1.0 - facing) * (1.0 - facing);
    vec3 light = lights.fill.rgb * (0.8 + 0.2 * facing + dot(normal, lights.tilt))
        + lights.fill.a * vec3(1.0, 0.8, 0.55) * (0.3 + 0.7 * facing)
        + lights.key * max(dot(normal, lights.toKey), 0.0);
    light *= 1.22 / (1.0 + 0.3 * light.g);

    // The glint is of a lamp over the viewer's shoulder, so that there is one in every slice.
    float glint = max(dot(way + 2.0 * facing * normal.xyz, vec3(-0.36, 0.72, -0.593)), 0.0);
    glint *= glint * glint;
    glint *= glint * glint;
    float sheen = 0.1 * glint + glint * glint * glint * glint + 0.25 * grazing * grazing;
    vec3 own = colour * (0.75 + 1.1 * facing) + 0.3 * facing * facing * facing;
    light = mix((colour + gloss * sheen) * light, own, look.x);
    light += look.y * (0.22 * colour + vec3(1, 0.8, 0.4) * (0.03 + 0.4 * grazing * grazing));

    vec3 level = min(lights.veil.rgb * mix(light, horizon, lights.veil.a), 1.7) / 1.7;
    return sqrt(1.0 - (1.0 - level) * (1.0 - level));
}

// The line where two cells meet, from the colour beside it. On what is aimed at it is golden.
vec3 inked(vec3 shown, float highlight) { return mix(0.58 * shown, vec3(1, 0.93, 0.7), 0.8 * highlight); }
