// The rectangle of the screen round a ball's section, or round its ghost.
// Texels: colour (negative for none) and opacity; glow, highlight, ghost and radius; mirror; centre; axes.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec2 slope;  // of the ray, to the right and upward
flat out vec4 colour, look, centre, parameters;
#if LAYER != GHOSTS
out vec4 tintAndHaze;
flat out mat4 axes;
flat out vec4 fill, toKey, tilt;
flat out vec3 key;
#endif

// The slope of a tangent from the eye to a circle, on one side of it.
float tangent(vec2 middle, float radius, float side) {
    float span = length(middle);
    if (span <= radius) return 100.0 * side;
    return tan(clamp(atan(middle.x, middle.y) + side * asin(radius / span), -1.56, 1.56));
}

void main() {
    int first = 8 * (gl_InstanceID * ROWS_PER_INSTANCE + int(p3d_Vertex.z));
    colour = texelFetch(rows, first);
    look = texelFetch(rows, first + 1);
    parameters = vec4(texelFetch(rows, first + 2).xy, fineLineWidth, look.z);
    vec4 at = texelFetch(rows, first + 3);
    centre = toCamera(at);
    if (LAYER == GHOSTS) centre.w = 0.0;

    float radius = sqrt(max(look.w * look.w - centre.w * centre.w, 0.0));
    float pixel = pixelSpan * length(centre.xyz);
    float padded = radius + 2.0 * pixel;
    slope = vec2(tangent(centre.xz, padded, p3d_Vertex.x), tangent(centre.yz, padded, p3d_Vertex.y));
    slope = clamp(slope, -1.0 / lens, 1.0 / lens);
    gl_Position = radius > 0.0 && centre.z > -radius ? vec4(slope * lens, 0, 1) : OFF_SCREEN;

#if LAYER == GHOSTS
    colour.rgb = ownOrGhostColour(colour, look.z);
    look.x = pixel;
#else
    for (int n = 0; n < 4; n++) axes[n] = texelFetch(rows, first + 4 + n) * viewFrame;
    // Each corner looks for glass toward a point of the ball on its own side.
    vec3 corner = centre.xyz + radius * (vec3(0.6 * p3d_Vertex.xy, 0) - 0.5 * normalize(centre.xyz));
    Lights lights = lightsAt(at - centre.w * ana, viewFrame * vec4(corner, 0), parameters.xy);
    fill = vec4(lights.fill.rgb, torch * torchFalloff(max(length(centre.xyz) - radius, 0.0)));
    key = lights.key;
    toKey = lights.toKey;
    tilt = lights.tilt;
    tintAndHaze = lights.tintAndHaze;
#endif
}
