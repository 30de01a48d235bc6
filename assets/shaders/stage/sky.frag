// Reading a texture is dear on a software driver. The air is smooth, so there the vertices read it.
uniform sampler2D painting;
in vec2 uv;
in vec3 air;
out vec4 result;

void main() {
#if AIR
    result = vec4(air, 1);
#else
    result = texture(painting, uv);
#endif
}
