// A ghost box is drawn as its middle, across whichever of its axes lies most along ana: three faces show.
// Texels: colour and opacity (negative if its ghost keeps the colour); centre; its four half edges;
// which of its minus and plus sides join other boxes.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec2 local;  // from -1 to 1 across the face
out vec3 inCamera;
flat out vec4 colour, parameters;
flat out vec3 ghostTint;
flat out vec3 style;  // how far it is a ghost, and the dashes on half of each side

void main() {
    int sheet = int(p3d_Vertex.z), first = 8 * (gl_InstanceID * ROWS_PER_INSTANCE + sheet / 3);
    colour = texelFetch(rows, first);
    vec4 centre = toCamera(texelFetch(rows, first + 1)), anaShares;
    float reach = 0.0;
    for (int n = 0; n < 4; n++) {
        vec4 edge = texelFetch(rows, first + 2 + n);
        reach += abs(dot(edge, ana));
        anaShares[n] = abs(dot(edge, ana)) / (length(edge) + 1e-9);
    }
    int hidden = int(maxComponent(vec4(0, 1, 2, 3) * step(maxComponent(anaShares), anaShares)));
    mat3 edges;
    for (int n = 0; n < 3; n++) {
        edges[n] = (texelFetch(rows, first + 2 + (hidden + 1 + (sheet + n) % 3) % 4) * viewFrame).xyz;
    }
    vec3 normal = normalize(cross(edges[1], edges[2]));
    normal *= dot(normal, centre.xyz) > 0.0 ? -1.0 : 1.0;
    vec3 middle = centre.xyz + edges[0] * sign(dot(edges[0], normal));
    vec4 joins = texelFetch(rows, first + (dot(edges[0], normal) > 0.0 ? 7 : 6));
    bool joined = joins[(hidden + 1 + sheet % 3) % 4] > 0.0;
    float facing = -dot(normal, normalize(middle)), gap = abs(centre.w) - reach;

    vec2 sides = vec2(length(edges[1]), length(edges[2]));
    // Room for the outer half of the outline.
    local = p3d_Vertex.xy * (1.0 + 2.0 * fineLineWidth * pixelSpan * length(middle) / max(facing, 0.2) / sides);
    inCamera = middle + local.x * edges[1] + local.y * edges[2];
    float strength = max(1.0 - max(gap, 0.0) / GHOST_REACH, 1e-4);
    parameters = vec4(0, 0, fineLineWidth, centre.w > 0.0 ? strength : -strength);
    ghostTint = colour.a < 0.0 ? colour.rgb : ghostColour(centre.w);
    colour.a = abs(colour.a);
    style = vec3(smoothstep(-0.2 * reach, 0.0, gap), ceil(3.0 * sides));
    bool visible = facing > 0.0 && !joined && colour.a > 0.0 && gap < GHOST_REACH;
    gl_Position = visible ? project(0.994 * inCamera) : OFF_SCREEN;
}
