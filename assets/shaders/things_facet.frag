in vec4 offset;
in vec3 light;
noperspective in vec2 place;
in float inset;
flat in vec4 style;

void main() {
    float ghost = style.y;
#if RIMS
    float perPixel = length(vec2(dFdx(place.x), dFdy(place.x))), bias = 0.006;
    float cover = clamp(0.5 + ((ghost == 0.0 ? 0.62 : 0.95) * max(pen, perPixel) - abs(place.x)) / perPixel, 0.0, 1.0);
    vec4 faint = ghostly(ghost, 1.0, 0.0, length(offset));
    faint.a *= cover * style.x * dashes(ghost, place.y, fwidth(place.y));
    vec3 lit = light;
#else
    float cover = 1.0, bias = ghost == 0.0 ? 0.0 : 0.002;
    vec4 faint = ghostly(ghost, 0.0, 1.0, length(offset));
    // A bevel within the rim, as blocks have.
    float perPixel = fwidth(inset);
    vec3 lit = light * (0.96 + 0.08 * inset + 0.22 * clamp(3.4 - inset / perPixel, 0.0, 1.0) * clamp(1.0 - 9.0 * perPixel, 0.0, 1.0));
#endif
    if (ghost == 0.0) {
        finishSolid(lit, style.x * cover, offset, style.zw, bias);
    } else {
        result = faint;
        gl_FragDepth = depthAt(dot(offset, forward) * (1.0 - bias));
    }
}
