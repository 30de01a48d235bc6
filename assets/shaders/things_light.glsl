// Things are lit as the section lights the world.
struct Lights {
    vec4 stored;  // the baked light, and how much of the sun gets here
    vec4 toSpots;
    vec3 spots;
};

// The baked light round a point. Solid cells hold none, and are left out of the blend.
vec4 bakedNear(vec4 point) {
    vec4 corner = floor(point - 0.5), part = point - 0.5 - corner, sum = vec4(0);
    float weights = 0.02;
    // Of the sixteen cells, only the five corners of the 5-cell that holds the point.
    float bar = 1.0;
    vec4 taken = vec4(0);
    for (int n = 0; n < 5; n++) {
        vec4 left = part * (1.0 - taken);
        float next = most(left);
        int index = indexOf(corner + taken);
        uint word = wordAt(baked, index);
        sum += (bar - next) * vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u);
        weights += word == 0u ? 0.0 : bar - next;
        taken = max(taken, step(next, left));
        bar = next;
    }
    sum *= 1.02 / (255.0 * weights);
    return vec4(sum.rgb * sum.rgb * BRIGHTEST, sum.a * sunny);
}

Lights lightsAt(vec4 point) {
    Lights lights = Lights(bakedNear(point), vec4(0, 1e-6, 0, 0), vec3(0));
    for (int n = 0; n < spotCount; n++) {
        vec4 toward = spotAt(n) - point;
        float span = length(toward) + 1e-6;
        vec3 power = spotPower(n) * max(1.0 - span / SPOT_REACH, 0.0) / (1.0 + 0.12 * span * span);
        power *= passing(point, toward / span, min(span, SPOT_REACH) - 0.9, true);
        lights.spots += power;
        lights.toSpots += toward / span * (power.r + power.g + power.b);
    }
    lights.toSpots = normalize(lights.toSpots);
    return lights;
}

// `look` begins with the glow and the highlight. `gloss` is how strongly lights are mirrored in it.
vec3 shade(vec3 colour, vec4 look, Lights lights, vec4 normal, vec4 way, float path, float gloss) {
    float facing = abs(dot(normal, way)), grazing = (1.0 - facing) * (1.0 - facing);
    vec3 all = ambient * vec3(0.95, 1, 1.15) + lights.stored.rgb;
    vec3 sun = lights.stored.a * vec3(0.8, 0.64, 0.42);
    vec3 torchlight = torch * vec3(1.0, 0.8, 0.55) / (1.0 + 0.1 * path * path);
    vec3 light = all * (0.8 + 0.2 * facing + dot(normal, vec4(0.08, 0.3, -0.07, 0.02)))
        + torchlight * (0.3 + 0.7 * facing) + sun * max(dot(normal, TO_SUN), 0.0)
        + lights.spots * max(dot(normal, lights.toSpots), 0.0);
    light *= 1.22 / (1.0 + 0.3 * light.g);

    // The glint is of a lamp over the viewer's shoulder, so that there is one in every slice.
    float glint = max(dot(reflect(way, normal), normalize(vec4(0, 1.1, 0, 0) - 0.6 * way - 0.5 * view[0])), 0.0);
    glint *= glint * glint;
    glint *= glint * glint;
    vec3 lit = colour * light + gloss * light * (0.1 * glint + glint * glint * glint * glint + 0.25 * grazing * grazing);
    lit = mix(lit, colour * (0.75 + 1.1 * facing) + 0.3 * facing * facing * facing, look.x);
    return lit + look.y * (0.22 * colour + vec3(1, 0.8, 0.4) * (0.03 + 0.4 * grazing * grazing));
}

// With the haze of distance, and the section's tone curve.
vec3 shownAt(vec3 light, float path) {
    vec3 horizon = mix(vec3(0.012, 0.014, 0.03), vec3(0.62, 0.78, 1.0), daylight);
    light = mix(light, horizon, min(path * mix(0.011, 0.00007 * path, daylight), 0.7));
    vec3 level = min(light, 1.7) / 1.7;
    return sqrt(1.0 - (1.0 - level) * (1.0 - level));
}
