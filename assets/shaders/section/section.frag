// Raycasts a 4D section: start reading here, and go on to trace.glsl and walk.glsl.
//
// The camera has four axes. Right, up and forward span a three-dimensional section of the world, and the
// fourth, ana, points out of it. A pixel's ray is a sum of the first three, just as in a 3D raycaster, so it
// never leaves the section. It has four components, though, and it walks through a grid of 4D cells.
out vec4 result;

// `travelled` is how far light has already come from the eye, and `start` how far ahead there is only air.
Trace traceFrom(vec4 origin, vec4 direction, float start, float travelled, float inverseLength) {
    Ray ray = rayFrom(origin, direction, start);
#if BURIED
    if (travelled == 0.0) leaveSolid(ray);
#endif
    Path path = pathFromEye(inverseLength);
    path.travelled = travelled;
    return trace(ray, path);
}

// `pixel` counts from the middle of the picture.
Trace tracePixel(vec2 pixel) {
    vec4 direction = directionThrough(pixel);
    float inverseLength = inversesqrt(dot(direction, direction)), start = 0.999 * startDepth / inverseLength;
    direction *= inverseLength;
    skyPixel = pixel;
#if WATER && !HITS && COUNTRY && SKY_PICTURE && !SMOOTHING
    // On software, such wide water shows only the sky and the hills, which need no ray.
    Trace traced = traceFrom(eye, direction, start, 0.0, inverseLength);
    Reflection water = reflectionAt(eye + traced.toWater * direction, direction, traced.toWater);
    skyPixel = pixel + water.skyShift;
    traced.colour = mix(traced.colour, sky(water.direction), traced.toWater > 0.0 ? water.share : 0.0);
#elif WATER && !HITS
    // A pixel that meets the top of water goes round again, for its reflection.
    Trace traced = Trace(vec3(0), wholeBlock(rayAlong(eye, direction)), noLayers(), 0.0, FAR, FAR, 0.0);
    bool continuing;
    do {
        bool reflected = traced.toWater > 0.0;
        vec4 origin = eye + traced.toWater * direction;
        Reflection water = reflectionAt(origin, direction, traced.toWater);
        if (reflected) skyPixel = pixel + water.skyShift;
        origin.y += reflected ? SURFACE_OFFSET : 0.0;
        Trace next = traceFrom(origin, reflected ? water.direction : direction, reflected ? 0.0 : start, traced.toWater, inverseLength);
        continuing = !reflected && next.toWater > 0.0 && quality != LOW;
        if (reflected) traced.colour = mix(traced.colour, next.colour * next.layers.transmittance, water.share);
        else traced = next;
    } while (continuing);
#else
    Trace traced = traceFrom(eye, direction, start, 0.0, inverseLength);
#endif
    traced.colour = throughLayers(traced.colour, traced.layers, direction, traced.firstLeg);
    traced.depth = traced.firstLeg * inverseLength;
    return traced;
}

void main() {
    // Not from an interpolated value: on the middle row and column this is exactly 0.
    vec2 pixel = gl_FragCoord.xy - halfSize;
#if SMOOTHING && !HITS
    // High quality casts two rays of a rotated grid, and the other two only where an outline passes.
    // Each pixel begins with the ray nearest the outside of its block of four, and compares with the others.
    vec2 side = 2.0 * mod(floor(gl_FragCoord.xy), 2.0) - 1.0;
    vec2 offset = side * (side.x == side.y ? vec2(0.125, 0.375) : vec2(0.375, 0.125));
    if (quality != HIGH) offset = vec2(0);
    float rays = quality == HIGH ? 2.0 : 1.0;
    float firstOutline = 0.0;
    float depth = FAR;
    vec4 sum = vec4(0);  // of the colours, and their count
    do {
        Trace traced = tracePixel(pixel + offset);
        if (sum.a == 0.0) firstOutline = traced.outline;
        // Every pixel takes the first pass, so that is where the derivative is defined.
        bool nearOutline = fwidth(firstOutline) > 0.0 && sum.a == 0.0;
        if (quality == HIGH && (nearOutline || traced.outline != firstOutline)) rays = 4.0;
        sum += vec4(toneMap(traced.colour), 1);
        depth = min(depth, traced.depth);
        offset = sum.a == 2.0 ? vec2(-offset.y, offset.x) : -offset;
    } while (sum.a < rays);
    result = sum / sum.a;
#else
    Trace traced = tracePixel(pixel);
    float depth = traced.depth;
    result = pixelValue(traced);
#endif
#if DEPTH
    gl_FragDepth = depthAt(depth);
#endif
}
