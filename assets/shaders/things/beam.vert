// A strip of the screen round one stretch of a beam.
// Texels: colour and opacity; radius and the length so far; the point before; both ends; the point after.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec2 slope;  // of the ray, to the right and upward
flat out vec4 colour, style, before, tail, head, after, parameters;
flat out vec3 anaTint, kataTint;

void main() {
    int first = 6 * (gl_InstanceID * ROWS_PER_INSTANCE + int(p3d_Vertex.z));
    colour = texelFetch(rows, first);
    style = texelFetch(rows, first + 1);
    before = toCamera(texelFetch(rows, first + 2));
    tail = toCamera(texelFetch(rows, first + 3));
    head = toCamera(texelFetch(rows, first + 4));
    after = toCamera(texelFetch(rows, first + 5));

    parameters = vec4(0, 0, fineLineWidth, 0);
    anaTint = ghostColour(1.0);
    kataTint = ghostColour(-1.0);

    const float NEAR_CLIP = 0.15;
    vec3 a = tail.xyz, b = head.xyz;
    bool visible = colour.a > 0.0 && max(a.z, b.z) > NEAR_CLIP;
    if (a.z < NEAR_CLIP) a = mix(a, b, (NEAR_CLIP - a.z) / (b.z - a.z));
    if (b.z < NEAR_CLIP) b = mix(b, a, (NEAR_CLIP - b.z) / (a.z - b.z));
    vec2 along = normalize(b.xy / b.z - a.xy / a.z + vec2(1e-6, 0));
    // Toward the rim of the picture a ball's image is drawn out, by up to the secant of its angle.
    vec2 room = HALO_WIDTH * style.x * min(vec2(length(a) / a.z, length(b) / b.z), 2.0) / vec2(a.z, b.z);
    room += 4.0 * fineLineWidth * pixelSpan;
    // One end's halo may reach past the other end.
    float span = distance(b.xy / b.z, a.xy / a.z);
    room = max(room, room.yx - span);
    vec3 end = p3d_Vertex.x < 0.0 ? a : b;
    vec2 outward = p3d_Vertex.x * along + p3d_Vertex.y * vec2(-along.y, along.x);
    slope = end.xy / end.z + (p3d_Vertex.x < 0.0 ? room.x : room.y) * outward;
    gl_Position = visible ? vec4(slope * lens, 0, 1) : OFF_SCREEN;
}
