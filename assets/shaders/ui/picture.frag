// Fills a viewport with the middle of a picture, and rounds its corners.
uniform sampler2D picture;
uniform vec2 shown;      // the share of the picture's width and height that is in view
uniform vec3 box;        // half of the viewport's width and height, and the corners' radius, in pixels
in vec2 screen;
out vec4 result;

void main() {
    float outside = length(max(abs(screen) * box.xy - box.xy + box.z, 0.0)) - box.z;
    vec3 colour = texture(picture, screen * shown * 0.5 + 0.5, -0.8).rgb;  // the bias keeps it sharp
    result = vec4(colour, clamp(0.5 - outside, 0.0, 1.0));
}
