// Unpacks what the survey found for a tile that shows one plane, or the sky.
// Each matrix holds the terms of a polynomial in a pixel's place within the tile: 1, x, y and perhaps xy.
flat out vec3 place;      // the tile's corner in pixels, and where the last plane lies
flat out vec3 depth;
flat out mat3x4 onPlane;  // the point within the face, and what perspective divides it by
flat out mat4x3 incident, added;
flat out vec4 sharpness, strength, albedo, normal, pixel, panes;
flat out vec3 tint, gain;
flat out ivec3 codes;     // the blocks' material, the panes' axes, and where the texture begins

// The terms of a + bx + cy + dxy, in pixels, that give four corners their light.
mat4x3 blendOf(vec4 corners, float brightest) {
    vec3 a = unpackLight(corners.x, brightest), b = unpackLight(corners.y, brightest);
    vec3 c = unpackLight(corners.z, brightest), d = unpackLight(corners.w, brightest);
    return mat4x3(a, (b - a) / TILE, (c - a) / TILE, (a - b - c + d) / (TILE * TILE));
}

void main() {
    ivec2 tile = thisTile();
    vec4 found = texelFetch(survey0, texelOf(tile), 0);
    TileCode code = unpackCode(found.x);
    placeTile(tile, code.tileClass);

    // Mirrors are done with here: the tile is seen straight, by a camera that they have turned round.
    vec4 signs = signsOf(code.flips);
    rightward *= signs;
    upward *= signs;
    forward *= signs;
    eye = texelFetch(survey1, texelOf(tile), 0);

    vec4 middle = directionThrough(cornerOf(tile) + 0.5 * TILE), axisMask = axisNumber(code.lastAxis);
    normal = -sign(middle) * axisMask;
    float gap = found.y, plane = round(dot(eye - gap * normal, axisMask));
    place = vec3(cornerOf(tile) + halfSize, plane);

    // A ray meets the plane at eye + gap * direction / closing, and both direction and closing are linear in the pixel.
    mat3x4 directions = mat3x4(directionThrough(cornerOf(tile)), rightward, upward);
    vec4 first = sign(middle) * axisNumber(code.firstAxis);
    depth = vec3(1, 0, 0) - NEAR / max(found.z, 1e-6) * (first * directions);
    for (int n = 0; n < 3; n++) {
        float closing = -dot(directions[n], normal);
        onPlane[n] = vec4(withinFace(closing * eye + gap * directions[n], axisMask), closing);
    }
    float path = gap / max(abs(dot(middle, normal)), 1e-9);
    pixel = footprint(Differential(rightward, upward), middle, normal, path);
    // All the tile's blocks are alike, so the one at its middle will do.
    vec4 block = clamp(floor(eye + path * middle - 0.5 * normal), gridLow, gridHigh - 1.0);
    uint material = (code.tileClass & WALL_TILE) != 0 ? materialOf(wordAt(cells, indexOf(block, strides))) : OUTSIDE;
    Detail detail = detailOf(material, normal, plane * axisMask - max(normal, 0.0), pixel);
    sharpness = detail.sharpness;
    strength = detail.strength;
    albedo = detail.albedo;
    gain = detail.gain;
    tint = unpackLight(found.w, 1.0);
    codes = ivec3(material, code.paneAxes, detail.firstTexel);
    panes = texelFetch(survey2, texelOf(tile), 0);
    incident = blendOf(texelFetch(survey3, texelOf(tile), 0), MAX_LIGHT);
#if !(TILE_CLASS & FRIEZE_TILE)
    // With no frieze the colour is the same all over, and each pixel is spared reading it.
    incident = matrixCompMult(incident, outerProduct(albedo.rgb, vec4(1)));
#endif
    added = blendOf(texelFetch(survey4, texelOf(tile), 0), WHITE);
    passViewOn();
}
