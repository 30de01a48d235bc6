// The lights on a thing, which common/light.glsl combines. They are found for each vertex, as the eye sees them.
struct Lights {
    vec4 fill;          // what comes from all round; and the torch
    vec3 key;           // the sun and the spotlights as one
    vec4 toKey;
    vec4 tilt;          // toward where more of the fill comes from
    vec4 tintAndHaze;   // the tint of glass on the way to the eye; and the haze
};

#if !IN_LAND
// The share of a cell that no block hides from the sun.
float litShare(uint word) {
    uvec3 pairs = uvec3(litPrisms(word)) >> uvec3(0, 2, 4);
    return dot(vec3((pairs & 1u) + (pairs >> 1 & 1u)), vec3(1.0 / 6.0));
}

// The baked light round a point. Solid cells hold none, and are left out.
vec4 bakedNear(vec4 point) {
    vec4 corner = floor(point - 0.5), part = point - 0.5 - corner, sum = vec4(0), taken = vec4(0);
    float weights = 0.02, previous = 1.0;
    // Of the sixteen cells, only the five corners of the 5-cell that holds the point.
    for (int n = 0; n < 5; n++) {
        float next = maxComponent(part * (1.0 - taken));
        int index = indexOf(corner + taken);
        uint word = wordAt(baked, index);
        float weight = word << 8 == 0u ? 0.0 : previous - next;
        sum += weight * unpackBaked(word) * vec4(1, 1, 1, litShare(word));
        weights += weight;
        taken = max(taken, step(next, part * (1.0 - taken)));
        previous = next;
    }
    return sum * (1.02 / weights);
}
#endif

// `offset` runs from the eye to a surface or its reflection, and `point` is where the light is taken.
Lights lightsAt(vec4 point, vec4 offset, vec2 mirror) {
    point = reflected(point, mirror);
    vec4 axis = axisOf(mirror);
#if IN_LAND
    vec4 around = landFill(point);
    float haze = landHaze(offset / (length(offset) + 1e-6), length(offset));
    vec3 fill = around.rgb, key = sunShare(point) * (0.45 + 0.55 * around.a) * sunlight;
#else
    vec4 bakedLight = bakedNear(point);
    float haze = hazeOver(length(offset), daylight);
    vec3 fill = fillLight(ambient, bakedLight.rgb);
    vec3 key = bakedLight.a / 3.0 * sunny * sunlight;
#endif
    vec4 toKey = TO_SUN * (key.r + key.g + key.b + 1e-6);
    for (int n = 0; n < spotCount; n++) {
        vec4 toward = spotAt(n) - point;
        float span = length(toward) + 1e-6;
        vec3 power = spotPower(n) * spotFalloff(span);
        power *= transmittance(point, toward / span, min(span, SPOT_REACH) - 0.9, true);
        key += power;
        toKey += toward / span * (power.r + power.g + power.b);
    }
    float path = length(offset);
    float throughGlass = worldHasGlass && mirror.x == 0.0 ? path - 0.02 : 0.0;
    return Lights(
        vec4(fill, torch * torchFalloff(path)),
        key,
        reflect(normalize(toKey), axis) * viewFrame,
        reflect(vec4(0.08, 0.3, -0.07, 0.02), axis) * viewFrame,
        vec4(transmittance(eye, offset / path, throughGlass, false), haze)
    );
}

// The colour on the screen. `look` begins with the glow and the highlight.
vec3 shade(vec3 colour, vec4 look, Lights lights, vec4 normal, vec3 direction, float gloss) {
    float facing = abs(dot(normal.xyz, direction)), grazing = (1.0 - facing) * (1.0 - facing);
    vec3 direct = lights.key * max(dot(normal, lights.toKey), 0.0);
    vec3 light = illumination(lights.fill.rgb, dot(normal, lights.tilt), lights.fill.a, direct, facing);

    // The glint is of a lamp over the viewer's shoulder, so that there is one in every slice.
    float glint = max(dot(direction + 2.0 * facing * normal.xyz, vec3(-0.36, 0.72, -0.593)), 0.0);
    glint *= glint * glint;
    glint *= glint * glint;
    float specular = 0.1 * glint + glint * glint * glint * glint + 0.25 * grazing * grazing;
    vec3 emitted = colour * (0.75 + 1.1 * facing) + 0.3 * facing * facing * facing;
    light = mix((colour + gloss * specular) * light, emitted, look.x);
    light += look.y * (0.22 * colour + vec3(1, 0.8, 0.4) * (0.03 + 0.4 * grazing * grazing));

    return toneMap(lights.tintAndHaze.rgb * mix(light, horizon, lights.tintAndHaze.a));
}

// The line where two cells meet, from the colour beside it. On what is aimed at it is golden.
vec3 edgeColour(vec3 displayed, float highlight) { return mix(0.58 * displayed, vec3(1, 0.93, 0.7), 0.8 * highlight); }
