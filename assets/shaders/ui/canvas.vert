// Six vertices for each mark on the canvas. A mark is four texels; all lengths are pixels.
uniform samplerBuffer marks;
uniform vec2 screen;

flat out vec4 colour;
flat out vec4 style;  // kind, corner radius, stroke
flat out vec2 extent; // half the size of a box, or of a line in its own axes
out vec2 local;       // from the centre of a box or line; the atlas texel of a glyph or a sprite

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    int first = gl_VertexID / 6 * 4, vertex = gl_VertexID % 6;
    vec4 ends = texelFetch(marks, first), more = texelFetch(marks, first + 1);
    colour = texelFetch(marks, first + 2);
    style = texelFetch(marks, first + 3);

    int kind = int(style.x);
    vec2 corner = CORNERS[vertex], centre = (ends.xy + ends.zw) / 2.0, along = vec2(1, 0);
    extent = (ends.zw - ends.xy) / 2.0;
    if (kind == LINE) {
        if (length(extent) > 1e-4) along = normalize(extent);
        extent = vec2(length(extent), 0) + style.y;
    }
    // Boxes and lines get a pixel of room for their soft edge.
    local = corner * (extent + float(kind <= LINE));
    // A box may be trimmed from its left, top, right and bottom.
    if (kind == BOX) local += mix(more.xy, -more.zw, step(0.0, corner));
    vec2 pixel = centre + local.x * along + local.y * vec2(-along.y, along.x);

    if (kind == GLYPH && style.y > 0.0) local.x = -local.x;  // mirrored
    if (kind == GLYPH || kind == SPRITE) local += extent + more.xy;
    if (kind == FADE) local = vec2(0.5 - 0.5 * dot(corner, more.xy));
    if (kind == TRIANGLE) pixel = vertex == 1 ? ends.zw : vertex == 2 ? more.xy : ends.xy;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
