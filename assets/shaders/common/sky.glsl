// The sky in a unit direction. Needs daylight.glsl.

// With no clouds, disc or stars. Haze has this colour too, so far hills melt into the sky behind them.
vec3 clearSky(vec4 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    float near = 0.5 + 0.5 * dot(direction, toDisc);
    low *= low;
    near *= near;
    near *= near;
    return mix(zenithColour, horizonColour, low * low) + glowColour * (near * near * (0.15 + 0.85 * low));
}

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return bits ^ (bits >> 13);
}

// Value noise from 0 to 1, which repeats every 256 cells.
float cloudNoise(vec3 point) {
    vec3 corner = floor(point), part = point - corner;
    part *= part * (3.0 - 2.0 * part);
    uvec3 low = uvec3(ivec3(corner) & 255) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uvec3 high = uvec3((ivec3(corner) + 1) & 255) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uvec4 square = uvec4(low.x ^ low.y, high.x ^ low.y, low.x ^ high.y, high.x ^ high.y);
    uvec4 front = square ^ low.z, back = square ^ high.z;
    front = (front ^ (front >> 15)) * 0x2C1B3C6Du;
    back = (back ^ (back >> 15)) * 0x2C1B3C6Du;
    vec4 values = mix(vec4(ivec4(front >> 16)), vec4(ivec4(back >> 16)), part.z);
    vec2 edge = mix(values.xy, values.zw, part.y);
    return mix(edge.x, edge.y, part.x) / 65535.0;
}

// Clouds are a layer at one height, so they fill the three level directions, and drift through w too.
vec3 cloudySky(vec4 direction) {
    float up = max(direction.y, 0.0);
    vec3 point = cloudOrigin + direction.xzw * (cloudHeight / (up + 0.12));
    float bulk = 0.54 * cloudNoise(point) + 0.26 * cloudNoise(2.0 * point + 17.3);
    float billows = 0.13 * cloudNoise(5.0 * point + 4.1) + 0.07 * cloudNoise(11.0 * point + 9.7);
    float density = bulk + mix(0.1, billows, smoothstep(0.02, 0.2, up)) - (0.75 - 0.44 * cloudCover);
    vec3 sunward = point + 0.22 * toDisc.xzw;
    float shade = 0.54 * cloudNoise(sunward) + 0.26 * cloudNoise(2.0 * sunward + 17.3) - bulk;
    float lit = clamp(0.98 - 2.6 * density - 3.5 * shade, 0.0, 1.0);
    vec3 clear = clearSky(direction);
    vec3 cloud = 0.75 * skyLight + 0.3 * clear + (0.1 + 0.8 * lit) * (0.95 * directLight + 0.3 * glowColour + 0.3 * skyLight);
    cloud *= vec3(0.97, 1.06, 1.1) * (1.12 - 0.72 * starLevel);
    return mix(clear, cloud, smoothstep(0.0, 0.09, density) * smoothstep(0.0, 0.16, up));
}

// What is too fine for a small picture of the sky: the disc of the sun or the moon, and the stars.
// `cloudy` is `cloudySky`, and the more that differs from the clear sky, the more it hides them.
vec3 withDiscAndStars(vec3 cloudy, vec4 direction) {
    vec3 clear = clearSky(direction);
    float open = clamp(1.0 - 1.6 * abs(cloudy.r - clear.r) / (skyLight.r + directLight.r), 0.0, 1.0);
    vec4 offset = direction - toDisc;
    float squared = dot(offset, offset), disc = clamp((0.0011 - squared) * 9000.0, 0.0, 1.0);
    vec3 light = mix(vec3(3.0, 2.4, 1.5), vec3(0.9, 0.95, 1.0), moonIsUp) * disc + glowColour * (0.004 / (0.004 + squared));

    // Stars are small balls on the 3-sphere of directions, so each swells and fades as the slice turns past it.
    vec4 place = 46.0 * direction + 64.37, cell = floor(place);
    uint bits = scramble(uint(int(dot(cell, vec4(1, 113, 12769, 1442.0)))) * 0x9E3779B1u);
    vec4 away = place - cell - 0.3 - vec4(ivec4((uvec4(bits) >> uvec4(0, 4, 8, 12)) & 15u)) * 0.027;
    vec4 across = away - direction * dot(away, direction);
    float size = float(int(bits >> 24)) / 255.0, star = max(1.0 - dot(across, across) / (0.004 + 0.022 * size * size * size), 0.0);
    light += vec3(0.8 + 0.3 * size, 0.9, 1.1 - 0.3 * size) * (star * star * starLevel * min(5.0 * direction.y, 1.0));
    return cloudy + light * (open * step(0.0, direction.y));
}
