// One point for each patch of tiles.
uniform vec2 surveySize;

void main() {
    int columns = int(ceil(2.0 * halfSize.x / (TILE * PATCH)));
    vec2 middle = vec2(gl_VertexID % columns, gl_VertexID / columns) * BIN + 0.5 * PATCH;
    gl_Position = vec4(2.0 * middle / surveySize - 1.0, 0, 1);
    if (drawMask == 0) gl_Position.x = 4.0;
    gl_PointSize = PATCH;
    passViewOn();
}
