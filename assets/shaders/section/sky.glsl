// The sky that all worlds share, as a ray of the section finds it. Here its clouds stand still.
vec2 skyPixel = vec2(0);  // the pixel whose ray, or whose reflection in level water, is being followed
bool pastMirror = false;

// The part of the sky that has no fine detail. Below the horizon it is what level water reflects.
vec3 softSky(vec4 direction) {
    direction.y = abs(direction.y);
    vec3 cloudy = cloudySky(direction);
    return STARS == 1 ? cloudy : withDiscAndStars(cloudy, direction);
}

#if SKY_PICTURE
// On software the clouds are drawn beforehand, into a small picture: see software/sky.frag.
uniform sampler2D skyPicture;

vec3 cloudsToward(vec4 direction) {
    vec3 root = textureLod(skyPicture, 0.5 * skyPixel / halfSize + 0.5, 0.0).rgb;
    return MIRRORS + MIRROR_FRAMES > 0 && pastMirror ? clearSky(direction) : WHITE * root * root;
}
#else
vec3 cloudsToward(vec4 direction) { return softSky(direction); }
#endif

vec3 sky(vec4 direction) {
#if SKY
    vec3 above = cloudsToward(direction);
    if (STARS == 1) above = withDiscAndStars(above, direction);
    vec3 below = mix(horizonColour, 0.3 * (zenithColour + horizonColour), min(-1.6 * direction.y, 1.0));
    return mix(above, below, clamp(-direction.y / HORIZON_BLEND, 0.0, 1.0)) * (0.03 + 0.97 * daylight);
#else
    return GLOOM;
#endif
}

vec3 horizon() { return SKY == 1 ? mix(GLOOM, horizonColour, daylight) : GLOOM; }
