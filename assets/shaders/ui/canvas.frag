uniform sampler2D atlas;
uniform sampler2D sprites;

flat in vec4 colour;
flat in vec4 style;
flat in vec2 extent;
in vec2 local;
out vec4 result;

void main() {
    int kind = int(style.x);
    // The signed distance to a rounded box. A line is one that is rounded all the way.
    float radius = min(style.y, min(extent.x, extent.y));
    vec2 beyond = abs(local) - extent + radius;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    if (style.z > 0.0) away = abs(away + style.z / 2.0) - style.z / 2.0;

    float cover = clamp(0.5 - away, 0.0, 1.0);
    if (kind == GLYPH) {
        // A little bolder than linear. Software OpenGL works this out for every mark, so it is no `pow`.
        float ink = texelFetch(atlas, ivec2(local), 0).r;
        cover = mix(ink, sqrt(ink), 0.26);
    }
    if (kind == TRIANGLE) cover = 1.0;
    if (kind == FADE) cover = smoothstep(0.0, 1.0, local.x);
    result = vec4(colour.rgb, colour.a * cover);
    if (kind == SPRITE) result = texelFetch(sprites, ivec2(local), 0);
}
