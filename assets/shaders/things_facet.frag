in vec3 seen, shown;
in vec2 place;
flat in vec4 style;

void main() {
    float across = RIMS == 1 ? place.x / seen.z : place.x, perPixel = length(vec2(dFdx(across), dFdy(across)));
    float pixels = abs(across) / (perPixel + 1e-9);
#if LAYER == GHOSTS
    float ink = dashes(place.y, fwidth(place.y)) * (RIMS == 1 ? 1.0 : 0.6 * style.z);
    result = ghostly(shown, pixels, ink, RIMS == 1 ? 0.0 : style.x, length(seen));
#else
    float line = clamp(0.5 + 0.62 * pen - pixels, 0.0, 1.0);
#if RIMS
    vec4 colour = vec4(mix(shown, inked(shown, style.y), style.z), line * (0.5 + 0.5 * style.x));
#else
    // A bevel within the line, as blocks have.
    float bevel = clamp(3.4 * pen - pixels, 0.0, 1.0) * clamp(1.0 - 9.0 * perPixel, 0.0, 1.0);
    vec4 colour = vec4(shown * (0.98 + 0.04 * across + 0.1 * bevel), style.x);
    colour = mix(colour, vec4(inked(shown, style.y), 1), line * style.z);
#endif
#if LAYER == REFLECTED
    showInMirror(colour, RIMS == 1 ? 0.994 * seen : seen);
#else
    result = colour;
#endif
#endif
}
