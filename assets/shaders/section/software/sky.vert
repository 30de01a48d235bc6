// One triangle over the small picture of the sky, cut off where no pixel will need it.
uniform int drawMask;
uniform bool skyReflected;  // whether there is water, which shows the sky below the horizon too
out vec4 towardSky;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    towardSky = directionThrough(corner * halfSize);
    float height = skyReflected ? 1.0 : towardSky.y + 12.0 * length(upward) + HORIZON_BLEND * length(directionThrough(halfSize));
    gl_Position = vec4(corner, 1e-3 * height - 1.0, 1);  // the near plane does the cutting
    if (drawMask == 0) gl_Position.x = 4.0;
}
