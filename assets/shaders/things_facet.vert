// A polytope's side, as a fan of triangles; or with RIMS the line along each one's outer edge.
// Texels: colour and opacity; glow, highlight, ghost and radius; mirror; middle; two ends; normal.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec4 offset;
out vec3 light;
noperspective out vec2 place;  // of a rim, pixels across and dashes along
out float inset;               // 0 at the outer edge
flat out vec4 style;           // opacity, ghost and mirror

void main() {
    int first = 7 * (gl_InstanceID * BATCH + int(p3d_Vertex.z));
    vec4 colour = texelFetch(rows, first), look = texelFetch(rows, first + 1);
    vec2 mirror = texelFetch(rows, first + 2).xy;
    vec4 normal = texelFetch(rows, first + 6);
    style = vec4(colour.a, look.z, mirror);
#if RIMS
    vec4 tail = texelFetch(rows, first + 4), head = texelFetch(rows, first + 5);
    // Only the part that is ahead of the eye.
    float from = dot(tail - eye, forward) - 1.01 * NEAR, to = dot(head - eye, forward) - 1.01 * NEAR;
    if (from * to < 0.0) {
        vec4 crossing = mix(tail, head, from / (from - to));
        if (from < 0.0) tail = crossing;
        else head = crossing;
    }
    vec4 point = p3d_Vertex.x < 0.0 ? tail : head, a = project(sees(tail).xyz), b = project(sees(head).xyz);
    vec2 run = (b.xy / b.w - a.xy / a.w) * windowSize / 2.0;
    float pixels = length(run) + 1e-6;
    place = vec2(2.2 * pen * p3d_Vertex.y, max(round(pixels / (13.0 * pen)), 1.0) * step(0.0, p3d_Vertex.x));
    inset = 0.0;
    gl_Position = p3d_Vertex.x < 0.0 ? a : b;
    gl_Position.xy += vec2(-run.y, run.x) / pixels * place.x * 2.0 / windowSize * gl_Position.w;
    // Lines give way where they would crowd: on a far solid, and within the ghost of a many-sided one.
    float ink = mix(0.8, 0.36, smoothstep(3.0, 24.0, pixels));
    colour.rgb = mix(colour.rgb * ink, vec3(1.3, 1.1, 0.6), 0.75 * look.y);
    if (colour.a < 1.0) style.x = 0.5 + 0.5 * colour.a;
    if (look.z != 0.0) style.x = mix(0.25, 1.0, smoothstep(0.25, 0.7, distance(tail, head) / look.w));
#else
    vec4 point = texelFetch(rows, first + 3 + int(p3d_Vertex.x));
    place = vec2(0);
    inset = float(p3d_Vertex.x == 0.0);
    gl_Position = project(sees(point).xyz);
#endif
    offset = point - eye;
    vec4 side = texelFetch(rows, first + 3) - eye;
    if (dot(normal, side) >= 0.0) gl_Position = NOWHERE;

    vec4 axis = axisOf(mirror), way = reflect(normalize(offset), axis);
    normal = reflect(normal, axis);
    light = shade(colour.rgb, look, lightsAt(reflected(point, mirror) + 0.1 * normal), normal, way, length(offset), 0.12);
}
