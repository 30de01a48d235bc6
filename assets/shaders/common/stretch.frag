// Shows a picture that was drawn smaller, or less often, than its viewport.
uniform sampler2D picture;
in vec2 screen;
out vec4 result;

void main() {
    result = texture(picture, screen * 0.5 + 0.5);
}
