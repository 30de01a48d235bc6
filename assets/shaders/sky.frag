// Reading a texture is dear on a software driver. The air is smooth, so there the vertices read it.
uniform sampler2D painting;
in vec2 uv;
in vec3 air;
out vec4 result;

void main() {
#if AIR
    // Half a level of fine noise hides the bands in so gentle a gradient.
    result = vec4(air + (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0, 1);
#else
    result = texture(painting, uv);
#endif
}
