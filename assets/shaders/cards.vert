// Six vertices for each card: a parallelogram on the screen, described by four texels.
uniform samplerBuffer cards;
uniform vec3 screen;  // width and height in pixels, and pixels to a layout unit

flat out vec4 fill;
flat out vec4 rim;
flat out vec4 style;  // shape, its detail, and the pixels from the centre to each pair of sides
out vec2 local;       // from -1 to 1 across the card

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    int first = gl_VertexID / 6 * 4;
    vec4 place = texelFetch(cards, first), axes = texelFetch(cards, first + 1) * screen.z;
    fill = texelFetch(cards, first + 2);
    rim = texelFetch(cards, first + 3);

    vec2 u = axes.xy, v = axes.zw;
    vec2 reach = abs(u.x * v.y - u.y * v.x) / max(vec2(length(v), length(u)), 1e-4);
    style = vec4(place.zw, reach);
    // A pixel of room for the soft edge. A card that is seen edge-on collapses to nothing.
    vec2 room = int(style.x) == FACET ? min(1.0 / reach, 0.1) : 1.0 / reach;  // or a sharp tip would grow
    local = min(reach.x, reach.y) < 0.05 ? vec2(0) : CORNERS[gl_VertexID % 6] * (1.0 + room);
    vec2 pixel = place.xy * screen.z + local.x * u + local.y * v;
    gl_Position = vec4((pixel / screen.xy * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
