// A patch of the floor under a piece, where the slice cuts that floor.
// Texels: drop, rounding, darkness and whether on blocks; centre; the floor's normal; half sizes; axes.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec4 point;
out vec4 local, above;  // in the piece's frame: this point, and the one over it at the centre's height
flat out vec4 style, halves;
flat out vec2 soft;  // how far the shadow spreads, and how much of it is left at this height

void main() {
    int first = 8 * (gl_InstanceID * BATCH + int(p3d_Vertex.z));
    style = texelFetch(rows, first);
    vec4 centre = texelFetch(rows, first + 1), normal = texelFetch(rows, first + 2);
    halves = texelFetch(rows, first + 3);
    mat4 axes;
    for (int n = 0; n < 4; n++) axes[n] = texelFetch(rows, first + 4 + n);

    float radius = length(halves) + style.y, thickness = style.y + sqrt(least(halves) * most(halves));
    soft = vec2(min(thickness, 0.5) * (SHADOW_SPREAD - 1.0), 1.0 - style.x / DROP);
    vec4 foot = sees(centre - vec4(0, style.x, 0, 0) + 0.008 * normal), tilt = normal * viewFrame;
    float share = dot(tilt.xyz, tilt.xyz), reach = radius + soft.x;
    vec3 middle = foot.xyz + tilt.xyz * tilt.w * foot.w / share;
    vec3 across = normalize(cross(tilt.xyz, vec3(0.01, 0.02, 1))), along = normalize(cross(tilt.xyz, across));
    reach = sqrt(max(reach * reach - foot.w * foot.w, 0.0));
    vec3 seen = middle + reach * (p3d_Vertex.x * across + p3d_Vertex.y * along);
    gl_Position = share > 0.01 && dot(tilt, foot) < 0.0 ? project(0.997 * seen) : NOWHERE;

    point = eye + viewFrame * vec4(seen, 0);
    local = (point - centre) * axes;
    above = ((point - centre) * vec4(1, 0, 1, 1)) * axes;
}
