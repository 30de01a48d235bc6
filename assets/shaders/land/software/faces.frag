// Lights each face that the fans have found, once. Its number is its pixel, and fans.frag reads the result.
uniform usamplerBuffer faceWords;
out vec4 result[3];

float packCorners(vec4 corners) { return dot(floor(clamp(corners, 0.0, 1.0) * 63.0 + 0.5), vec4(1, 64, 4096, 262144)); }

void main() {
    int number = int(gl_FragCoord.y) << 8 | int(gl_FragCoord.x);
    int place = int(texelFetch(faceWords, 2 * number).r), kind = int(texelFetch(faceWords, 2 * number + 1).r);
    ivec4 cell = ivec4(((ivec3(place) >> ivec3(16, 8, 0)) & 255) - 128, kind & 127).xwyz;
    Face face = Face(cell, kind >> 10 & 3, kind >> 7 & 7, kind >> 12);
    FaceLight light = lightOn(face);
    Paint paint = paintOf(face);

    vec4 centre = faceCorner(face) + 0.5 - eye;
    float distance = length(centre);
    vec3 reflected = inHaze(meanColour(face, paint, light), vec4(normalize(centre.xzw + 1e-6), 0.1).xwyz, min(distance, 336.0));
    reflected = mix(reflected, horizonColour, fadeOf(centre));
    ivec3 mean = ivec3(sqrt(paint.mean) * 255.0 + 0.5);

    // Floats hold 24 bits each. fans.frag takes these apart in the same order.
    int halves = isLowerHalf(face.block) ? 1 : isUpperHalf(face.block) ? 2 : 0;
    int flags = (kind & 4095) | halves << 12 | int(light.sun.x) << 14 | int(light.sun.y) << 15 | light.hue << 16;
    flags |= int(light.aimedAt) << 19 | int(paint.glows) << 20 | int((paint.tone - 0.93) * 50.0 + 0.5) << 21;
    result[0] = vec4(place, flags, mean.r << 16 | mean.g << 8 | mean.b, paint.layer | int(paint.coarse) << 8 | int(paint.byDirection) << 9);
    result[1] = vec4(packCorners(light.skyLow), packCorners(light.skyHigh), packCorners(light.lampLow), packCorners(light.lampHigh));
    result[2] = vec4(reflected, 1);
}
