// Covers the mixed tiles with points, or the whole picture with one triangle.
void main() {
    if (drawMask == WHOLE_PICTURE) {
        gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
        gl_PointSize = 1.0;
    } else {
        ivec2 tile = thisTile();
        vec4 found = texelFetch(survey0, texelOf(tile), 0);
        int tileClass = unpackCode(found.x).tileClass;
        placeTile(tile, tileClass);
        startDepth = tileClass == MIXED_TILE ? found.y : 0.0;
    }
    passViewOn();
}
