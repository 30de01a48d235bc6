// The light on a face: corner shading, skylight, lamps and the sun's shadows.
uniform vec4 aimed[2];  // the first and last cells that a builder has picked
uniform vec4 flares[MAX_FLARES + 2];  // where they are; how bright; and their hues

const ivec4 X = ivec4(1, 0, 0, 0), Y = ivec4(0, 1, 0, 0), Z = ivec4(0, 0, 1, 0), W = ivec4(0, 0, 0, 1);
const int NEAR_SHADOW_STEPS = 15, FAR_SHADOW_STEPS = 14;

// Each corner takes its light from the eight cells before the face that touch it. Solid ones shade it.
void lightCorners(Face face, ivec4 front, inout FaceLight light) {
    int axis = face.side >> 1, brightest = 0;
    ivec4 first = axis == 0 ? Y : X, second = axis < 2 ? Z : Y, third = axis == 3 ? Z : W;
    vec4 openLow = vec4(0), openHigh = vec4(0);
    for (int n = 0; n < 27 && face.level == 0; n++) {
        ivec3 offset = ivec3(n % 3, n / 3 % 3, n / 9) - 1;
        ivec4 cell = front + offset.x * first + offset.y * second + offset.z * third;
        uint word = columnAt(cell.xzw, 0);
        int block = blockIn(word, cell.y), lamp = blockAt(cell, LIGHT);
        vec3 low = step(vec3(offset), vec3(0)), high = step(vec3(0), vec3(offset));
        vec4 touching = vec4(low.x * low.y, high.x * low.y, low.x * high.y, high.x * high.y);
        touching *= isOpaque(block) && !isLamp(block) && n != 13 ? 0.0 : 1.0;
        float sky = skyShare(word, cell.y), level = lampLevel(lamp);
        openLow += touching * low.z;
        openHigh += touching * high.z;
        light.skyLow += touching * (low.z * sky);
        light.skyHigh += touching * (high.z * sky);
        light.lampLow += touching * (low.z * level);
        light.lampHigh += touching * (high.z * level);
        brightest = (lamp & 15) > (brightest & 15) ? lamp : brightest;
    }
    // The mean of the open cells, times a shading that runs from 0.45 with one open to 1 with eight.
    vec4 lowShare = 0.37 / max(openLow, 1.0) + 0.079, highShare = 0.37 / max(openHigh, 1.0) + 0.079;
    float distance = length(vec4(front) - eye);
    float lamps = 1.0 - smoothstep(34.0, 46.0, distance);  // lamp light is known only so far
    light.skyLow *= lowShare;
    light.skyHigh *= highShare;
    // The far levels have no corner shading, so out of doors it fades before they begin.
    float fading = smoothstep(44.0, 62.0, length(vec3(front.xzw) - eye.xzw));
    float even = face.level == 0 ? fading * step(0.25, dot(light.skyLow + light.skyHigh, vec4(0.125))) : 1.0;
    light.skyLow = mix(light.skyLow, vec4(0.88), even);
    light.skyHigh = mix(light.skyHigh, vec4(0.88), even);
    light.lampLow *= lamps * (0.5 * lowShare + 0.5 / max(openLow, 1.0));
    light.lampHigh *= lamps * (0.5 * highShare + 0.5 / max(openHigh, 1.0));
    light.hue = brightest >> LAMP_HUE_SHIFT;

    // A flare is a lamp that moves, and casts no shadows.
    vec4 start = vec4(face.cell), along = vec4(0, 1, 0, 1), across = vec4(0, 0, 1, 1);
    for (int n = 0; n < MAX_FLARES && flares[MAX_FLARES][n] > 0.0 && face.level == 0; n++) {
        vec3 away = withinFace(start - flares[n], axis);
        float height = dot(flares[n], axisMask(axis)) - planeOf(face);
        float power = flares[MAX_FLARES][n] * step(0.0, height * (float(face.side & 1) - 0.5));
        vec4 squares = height * height + (away.x + along) * (away.x + along) + (away.y + across) * (away.y + across);
        vec4 low = power * max(1.0 - sqrt(squares + away.z * away.z) / 11.0, 0.0);
        vec4 high = power * max(1.0 - sqrt(squares + (away.z + 1.0) * (away.z + 1.0)) / 11.0, 0.0);
        light.hue = low.x > light.lampLow.x ? int(flares[MAX_FLARES + 1][n]) : light.hue;
        light.lampLow = max(light.lampLow, low);
        light.lampHigh = max(light.lampHigh, high);
    }
}

// The sun lies along a diagonal of x, y and z. So from a face, a ray to it crosses the same cells over and
// over: the two other axes in either order, and then the face's own. That gives two rays for the whole face.
vec2 sunOn(Face face, ivec4 front) {
    int axis = face.side >> 1;
    ivec4 first = SHADOW_STEP * (axis == 0 ? Y : X), second = SHADOW_STEP * (axis < 2 ? Z : Y);
    vec2 sun = vec2(axis == 3 || dot(vec4(front - face.cell), vec4(SHADOW_STEP)) > 0.0);
    ivec4 cell = front;
    for (int n = 0; n < NEAR_SHADOW_STEPS && face.level == 0 && sun.x + sun.y > 0.0; n++) {
        int one = blockAt(cell + first, 0), other = blockAt(cell + second, 0);
        int both = blockAt(cell + first + second, 0), next = blockAt(cell += SHADOW_STEP, 0);
        if (isOpaque(both) || isOpaque(next)) sun = vec2(0);
        sun *= vec2(!isOpaque(one), !isOpaque(other));
    }
    // Hills and far trees shade a face whole, and are sought with longer strides in the coarse levels.
    int level = max(face.level, 1);
    cell = face.level == 0 ? cell : ivec4(faceCorner(Face(front, face.level, 0, 0))) + Y;
    for (int n = 0; n < FAR_SHADOW_STEPS && sun.x + sun.y > 0.0 && cell.y < 128; n++) {
        cell += SHADOW_STEP * ((1 << level) + n / 2);
        bool outside = length(vec3(cell.xzw) - eye.xzw) > reach.y;
        int coarse = outside ? 2 : level;
        uint word = columnAt(cell.xzw >> coarse, coarse);
        int block = blockIn(word, cell.y);
        if (face.level == 0 ? cell.y < groundOf(word) - 1 : isOpaque(block)) sun = vec2(0);
    }
    return sun;
}

FaceLight lightOn(Face face) {
    ivec4 front = face.cell + ivec4(axisMask(face.side >> 1)) * (2 * (face.side & 1) - 1);
    FaceLight light = FaceLight(vec4(0), vec4(0), vec4(0), vec4(0), vec2(0), 0, false);
    lightCorners(face, front, light);
    light.sun = sunOn(face, front);
    vec4 margins = min(vec4(face.cell) - aimed[0], aimed[1] - vec4(face.cell));
    light.aimedAt = face.level == 0 && min(min(margins.x, margins.y), min(margins.z, margins.w)) >= 0.0;
    return light;
}
