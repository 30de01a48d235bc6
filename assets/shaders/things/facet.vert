// A polytope's side, as a fan of triangles that each draw the line along their outer edge.
// With SILHOUETTE, a strip along such an edge instead, to smooth the silhouette.
// Texels: colour and opacity; glow, highlight, ghost and radius; mirror; middle; two ends; normal.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec3 inCamera, displayed;
out vec2 place;       // from the edge, and dashes along it
flat out vec4 style;  // opacity (or a ghost's wash), highlight, and the strength of the line
flat out vec4 parameters;

void main() {
    int first = 7 * (gl_InstanceID * ROWS_PER_INSTANCE + int(p3d_Vertex.z));
    vec4 colour = texelFetch(rows, first), look = texelFetch(rows, first + 1);
    vec2 mirror = texelFetch(rows, first + 2).xy;
    vec3 tail = toCamera(texelFetch(rows, first + 4)).xyz, head = toCamera(texelFetch(rows, first + 5)).xyz;
    vec3 edge = head - tail, start = tail;
    float pixels = 2.0 * length(edge) / (length(tail + head) * pixelSpan + 1e-9);
#if SILHOUETTE
    const float NEAR_CLIP = 1.01 * NEAR;
    if (tail.z < NEAR_CLIP && head.z > NEAR_CLIP) tail += edge * (NEAR_CLIP - tail.z) / edge.z;
    if (head.z < NEAR_CLIP && tail.z > NEAR_CLIP) head += edge * (NEAR_CLIP - head.z) / edge.z;
    vec2 run = normalize(head.xy / head.z - tail.xy / tail.z + 1e-9);
    inCamera = p3d_Vertex.x < 0.0 ? tail : head;
    place.x = 2.0 * fineLineWidth * p3d_Vertex.y * inCamera.z;
    gl_Position = project(0.994 * (inCamera + vec3(-run.y, run.x, 0) * place.x * pixelSpan));
#else
    inCamera = p3d_Vertex.x == 0.0 ? toCamera(texelFetch(rows, first + 3)).xyz : p3d_Vertex.x == 1.0 ? tail : head;
    place.x = float(p3d_Vertex.x == 0.0);
    gl_Position = project((LAYER == GHOSTS ? 0.998 : 1.0) * inCamera);
#endif
    if (colour.a == 0.0) gl_Position = OFF_SCREEN;
    place.y = dot(inCamera - start, edge) / (dot(edge, edge) + 1e-12) * max(round(pixels / (13.0 * fineLineWidth)), 1.0);
    parameters = vec4(mirror, fineLineWidth, look.z);

    // Lines give way where they would crowd: within the ghost of a many-sided solid, and on a far one.
#if LAYER == GHOSTS
    style = vec4(1.0 + 0.6 * look.x, 0, mix(0.2, 1.0, smoothstep(0.25, 0.7, length(edge) / (look.w + 1e-9))), 0);
    displayed = ownOrGhostColour(colour, look.z);
#else
    style = vec4(colour.a, look.y, mix(0.25, 1.0, smoothstep(3.0, 24.0, pixels)), 0);
    vec4 normal = texelFetch(rows, first + 6), offset = viewFrame * vec4(inCamera, 0);
    Lights lights = lightsAt(eye + offset + 0.1 * normal, offset, mirror);
    displayed = shade(colour.rgb, look, lights, normal * viewFrame, normalize(inCamera), 0.12);
#endif
}
