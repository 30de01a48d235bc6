// An instance is a flat shape in the scene: it fills the parallelogram that reaches u and v from a centre.
flat out vec4 fill;
flat out vec4 rim;
flat out vec4 style;  // shape, its detail, and the pixels from the centre to each pair of sides
flat out vec2 extent; // the lengths of u and v
out vec2 local;       // from -1 to 1 across the parallelogram

void main() {
    int first = 5 * gl_InstanceID;
    vec4 centre = texelFetch(rows, first), u = texelFetch(rows, first + 1), v = texelFetch(rows, first + 2);
    fill = texelFetch(rows, first + 3);
    rim = texelFetch(rows, first + 4);
    vec2 reach = halfSizeInPixels(u.xyz, v.xyz);
    style = vec4(u.w, v.w, reach);
    extent = vec2(length(u.xyz), length(v.xyz));
    // A pixel of room for the soft edge, but so little at a facet that its sharp tip does not grow.
    vec2 room = int(u.w) == FACET ? min(1.0 / reach, 0.1) : 1.0 / reach;
    local = min(reach.x, reach.y) < 0.05 ? vec2(0) : p3d_Vertex.xy * (1.0 + room);
    gl_Position = project(centre.xyz + local.x * u.xyz + local.y * v.xyz, centre.w);
}
