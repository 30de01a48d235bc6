in vec3 inCamera, displayed;
in vec2 place;
flat in vec4 style;

void main() {
    float across = SILHOUETTE == 1 ? place.x / inCamera.z : place.x, perPixel = length(vec2(dFdx(across), dFdy(across)));
    float pixels = abs(across) / (perPixel + 1e-9);
#if LAYER == GHOSTS
    float inkStrength = dashes(place.y, fwidth(place.y)) * (SILHOUETTE == 1 ? 1.0 : 0.6 * style.z);
    result = ghostPixel(displayed, pixels, inkStrength, SILHOUETTE == 1 ? 0.0 : style.x, length(inCamera));
#else
    float line = clamp(0.5 + 0.62 * lineWidth - pixels, 0.0, 1.0);
#if SILHOUETTE
    vec4 colour = vec4(mix(displayed, edgeColour(displayed, style.y), style.z), line * (0.5 + 0.5 * style.x));
#else
    // A bevel within the line, as blocks have.
    float bevel = clamp(3.4 * lineWidth - pixels, 0.0, 1.0) * clamp(1.0 - 9.0 * perPixel, 0.0, 1.0);
    vec4 colour = vec4(displayed * (0.98 + 0.04 * across + 0.1 * bevel), style.x);
    colour = mix(colour, vec4(edgeColour(displayed, style.y), 1), line * style.z);
#endif
#if LAYER == REFLECTED
    showInMirror(colour, SILHOUETTE == 1 ? 0.994 * inCamera : inCamera);
#else
    result = colour;
#endif
#endif
}
