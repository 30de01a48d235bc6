// The clouds, at a quarter of the picture's size. Below the horizon it holds the sky that water reflects.
out vec4 result;

void main() {
    vec4 direction = normalize(directionThrough(gl_FragCoord.xy * SKY_SHRINK - halfSize));
    direction.y = abs(direction.y);
    result = vec4(sqrt(0.5 * cloudySky(direction)), 1);
}
