// An instance is a block, and the mesh's three sheets become the three faces that the eye can see.
uniform vec3 attitude[3];  // every block's own axes
uniform vec3 tones[6];     // stone's top and side, sunlight on a wall, shade, distant haze, and the trim
uniform sampler3D filled;  // 1 in each fixed block. Read between cells, it gives soft shadows.
uniform vec4 settled;      // where that texture begins, and how far the blocks are at rest

flat out vec4 style;  // kind, opacity, upwardness, and a number from 0 to 1 of the block's own
flat out vec4 frame;  // the pixels from the face's centre to its sides, and which sides are on the outline
flat out vec4 overlay;   // a colour to add, and how much of the block's own is left
flat out float openToSky;  // whether there is sky above it
out vec4 local;       // from -1 to 1 across the face, and the same on the screen from the block's centre
out vec3 light;

float solid(vec3 point) {
    return textureLod(filled, (point - settled.xyz + 0.5).zyx / float(SHADOW_CELLS), 0.0).r;
}

float sunlight(vec3 point) {
    vec3 sun = normalize(vec3(0, 1.15, 0) - 0.8 * eye[0] - 0.3 * eye[2] * vec3(1, 0, 1));
    float lit = 1.0;
    for (int n = 1; n <= 6; n++) lit *= 1.0 - smoothstep(0.3, 0.8, solid(point + 0.45 * float(n) * sun));
    return lit;
}

void main() {
    int first = 3 * gl_InstanceID, sheet = int(p3d_Vertex.z);
    vec4 place = texelFetch(rows, first), tint = texelFetch(rows, first + 1), more = texelFetch(rows, first + 2);
    float span = 0.5 * place.w * (int(more.x) >= CRATE ? 0.92 : 1.0);
    vec3 normal = attitude[sheet], u = attitude[sheet == 0 ? 2 : 0], v = attitude[sheet == 1 ? 2 : 1];
    if (dot(normal, eye[2]) > 0.0) normal = -normal;

    // A side on the block's outline gets a pixel of room for its soft edge. A face seen edge-on collapses.
    vec2 reach = halfSizeInPixels(span * u, span * v), outer = step(0.0, vec2(dot(u, eye[2]), dot(v, eye[2]))) * 2.0 - 1.0;
    vec2 at = min(reach.x, reach.y) < 0.3 ? vec2(0) : p3d_Vertex.xy + outer * step(0.99, p3d_Vertex.xy * outer) / reach;
    vec3 offset = normal + at.x * u + at.y * v, point = place.xyz + span * offset;
    // A see-through block stands a little forward, or its faces would fight its neighbours' soft edges.
    gl_Position = project(point, more.y < 1.0 ? 0.05 : 0.0);

    float up = max(normal.y, 0.0) * normal.y, sunward = 1.0 - smoothstep(-0.1, 0.8, dot(normal, eye[0]));
    light = mix(mix(tones[3], tones[2], sunward), vec3(1), up);
    overlay = vec4(mix(more.z * tones[4], tint.rgb * (0.4 + 0.6 * light.g), tint.a), (1.0 - more.z) * (1.0 - tint.a));
    openToSky = 0.0;
#if SHADOWS
    if (settled.w > 0.0) {
        vec3 off = point + 0.5 * normal;
        float corners = solid(off), shadow = 1.0 - sunlight(point + 0.3 * normal);
        vec3 shaded = mix(light, mix(tones[3], light, 0.2), 0.9 * shadow) * mix(vec3(1), 0.55 * tones[3], corners);
        light = mix(light, shaded, settled.w);
        openToSky = settled.w * (1.0 - solid(place.xyz + vec3(0, 1, 0)));
    }
#endif
    light *= 1.0 + 0.03 * offset.y * (1.0 - up);
    style = vec4(more.xy, up, more.w);
    frame = vec4(reach, outer);
    local = vec4(at, dot(offset, eye[0]), dot(offset, eye[1]));
}
