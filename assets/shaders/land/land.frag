// Raycasts the land: one ray a pixel, which goes on from mirrors, and a second where it meets water.
uniform bool buried;
out vec4 result;

vec3 skyColour(vec4 direction) {
    return beyondTheLand(cloudySky(vec4(direction.x, abs(direction.y), direction.zw)), direction);
}

void main() {
    vec4 sight = directionThrough(gl_FragCoord.xy - halfSize);
    float ahead = inversesqrt(dot(sight, sight));
    sight *= ahead;

    // Each leg is a ray. The last one is the water's reflection, if the leg before it met any.
    vec4 origin = eye, direction = sight, seenOrigin = eye, seenDirection = sight;
    vec3 colour = vec3(0), reflection = vec3(0), tint = vec3(1);
    float firstLeg = 1e4, lastLeg = 1e4, open = 1.0;
    vec2 ripples = vec2(0);
    Trace seen;
    bool reflecting = false, more;
    int legs = 0;
    do {
        Trace traced = trace(origin, direction, buried && legs == 0);
        Paint paint = paintOf(traced.face);
        FaceLight light = lightOn(traced.face);
        vec4 offset;
        vec3 surface = surfaceColour(traced.face, paint, light, origin, direction, offset);
        float span = traced.found ? length(offset) : 1e4;
        vec4 point = origin + offset;
        float fade = traced.found ? fadeOf(point - eye) : 1.0;
        surface = reflecting ? meanColour(traced.face, paint, light) : surface;
        surface = mix(inHaze(surface, direction, min(length(point - eye), 336.0)), skyColour(direction), fade);
        if (legs == 0) firstLeg = span;
        more = false;
        if (reflecting) {
            reflection = surface;
        } else {
            result = hitRecord(traced.found, traced.face, point, traced.steps);
            float toWater = waterOverhead > 0.0 ? 1e9 : distanceTo(traced.water, origin, direction);
            colour = surface;
            seen = traced;
            seenDirection = direction;
            seenOrigin = origin;
            lastLeg = span;
            open = traced.found ? opennessOf(light) : 1.0;
            if (toWater < span && HITS == 0) {
                origin += toWater * direction;
                ripples = ripplesAt(origin, toWater);
                vec4 normal = -sign(dot(direction, axisMask(traced.water.axis))) * axisMask(traced.water.axis);
                direction = reflect(direction, normal) + RIPPLE_ANGLE * (0.4 * ripples.x * normalize(rightward) + ripples.y * normal);
                direction = normalize(direction + normal * max(1e-3 - dot(direction, normal), 0.0));
                origin += 1e-3 * normal;
                reflecting = more = true;
            } else if (traced.found && isMirror(traced.face.block) && legs < MAX_BOUNCES) {
                vec4 normal = normalOf(traced.face);
                origin = point + 1e-3 * normal;
                direction = reflect(direction, normal);
                tint *= 0.88;
                more = true;
            }
        }
        legs++;
    } while (more);

#if !HITS
    if (reflecting) {
        float toWater = distanceTo(seen.water, seenOrigin, seenDirection);
        vec3 water = waterColour(colour, lastLeg - toWater, reflection, seen.water, seenDirection, ripples, open);
        colour = mix(inHaze(water, seenDirection, min(toWater, 336.0)), skyColour(seenDirection), fadeOf(toWater * seenDirection));
    }
    float toVeil = distanceTo(seen.veil, seenOrigin, seenDirection);
    if (toVeil < lastLeg) colour = throughVeil(colour, seen.veil, seenOrigin + toVeil * seenDirection, seenDirection, open);
    result = vec4(toneMap(withEffects(tint * colour, sight, firstLeg)), 1);
#endif
    gl_FragDepth = depthAt(firstLeg * ahead);
}
