// The rectangle of the screen round a ball's section, or round its ghost.
// Texels: colour (negative for none) and opacity; glow, highlight, ghost and radius; mirror; centre; axes.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec2 slope;  // of the ray, to the right and upward
flat out vec4 colour, look, centre;
flat out vec2 mirror;
flat out mat4 axes;
flat out vec4 stored, toSpots;
flat out vec3 spots;

// The slope of a tangent from the eye to a circle, on one side of it.
float tangent(vec2 middle, float radius, float side) {
    float span = length(middle);
    if (span <= radius) return 100.0 * side;
    return tan(clamp(atan(middle.x, middle.y) + side * asin(radius / span), -1.56, 1.56));
}

void main() {
    int first = 8 * (gl_InstanceID * BATCH + int(p3d_Vertex.z));
    colour = texelFetch(rows, first);
    look = texelFetch(rows, first + 1);
    mirror = texelFetch(rows, first + 2).xy;
    vec4 at = texelFetch(rows, first + 3);
    for (int n = 0; n < 4; n++) axes[n] = texelFetch(rows, first + 4 + n) * viewFrame;
    centre = sees(at);
    if (look.z != 0.0) centre.w = 0.0;

    float radius = sqrt(max(look.w * look.w - centre.w * centre.w, 0.0));
    float padded = radius + 3.0 * pen * pixelSpan * length(centre.xyz);
    slope = vec2(tangent(centre.xz, padded, p3d_Vertex.x), tangent(centre.yz, padded, p3d_Vertex.y));
    slope = clamp(slope, -1.0 / lens, 1.0 / lens);
    gl_Position = radius > 0.0 && centre.z > -radius ? vec4(slope * lens, 0, 1) : NOWHERE;

    Lights lights = lightsAt(reflected(at - centre.w * ana, mirror));
    stored = lights.stored;
    toSpots = lights.toSpots;
    spots = lights.spots;
}
