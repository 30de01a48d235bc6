// Covers the mixed tiles with points, or the whole picture with one triangle.
void main() {
    if (sorts == WHOLE_PICTURE) {
        gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
        gl_PointSize = 1.0;
    } else {
        ivec2 tile = thisTile();
        vec4 found = texelFetch(survey0, tile, 0);
        placeTile(tile, unpackCode(found.x).sort);
        headStart = found.y;
    }
    handOn();
}
