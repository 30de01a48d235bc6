// The sky that all worlds share, as a ray of the section finds it. Here its clouds stand still.
vec2 skyPixel = vec2(0);  // the pixel whose ray, or whose reflection in level water, is being followed
bool pastMirror = false;

#if SKY_TURNS
// While a gyro turns the world, the sky stays where it was.
uniform vec4 skyTurn[4];
vec4 inSky(vec4 direction) { return mat4(skyTurn[0], skyTurn[1], skyTurn[2], skyTurn[3]) * direction; }
#else
vec4 inSky(vec4 direction) { return direction; }
#endif

// The part of the sky that has no fine detail. Below the horizon it is what level water reflects.
vec3 softSky(vec4 direction) {
    direction = inSky(direction);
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

#if COUNTRY
uniform sampler2D country;  // see game/render/section/country.py
uniform vec4 countryAxes[2];

// The hills before the sky, and below the horizon the lake that mirrors both.
vec3 withCountry(vec3 above, vec4 direction) {
    vec2 level = vec2(dot(direction, countryAxes[0]), dot(direction, countryAxes[1])) + 1e-6;
    float quarter = level.x / (abs(level.x) + abs(level.y) + 1e-9), slope = direction.y * inversesqrt(dot(level, level) + 1e-9);
    float depth = max(-slope, 0.0), phase = fract(2.6 / (depth + 0.05) + 1.5 * abs(fract(5.0 * quarter) - 0.5)) - 0.5;
    float ripple = phase * (8.0 - 16.0 * abs(phase)) * min(depth, 0.2);
    vec2 place = vec2(fract(0.25 * (level.y > 0.0 ? quarter : 2.0 - quarter) + 0.003 * ripple), (abs(slope) + 0.02 * ripple) / COUNTRY_TOP);
    vec4 hills = textureLod(country, place, 0.0);  // Panda3D takes the bytes as blue, green and red
    vec3 seen = above * (1.0 - hills.a) + WHITE * hills.bgr * hills.bgr / max(hills.a, 0.01);
    vec3 lake = (0.6 * skyLight + 0.5 * directLight) * LAKE_ALBEDO;
    return slope > 0.0 ? seen : mix(lake, seen, waterReflectance(clamp(-direction.y, 0.0, 1.0)));
}
#endif

vec3 sky(vec4 direction) {
#if SKY
    vec3 above = cloudsToward(direction);
    direction = inSky(direction);
    if (STARS == 1) above = withDiscAndStars(above, direction);
#if COUNTRY
    return withCountry(above, direction) * (0.03 + 0.97 * daylight);
#endif
    vec3 below = mix(horizonColour, 0.3 * (zenithColour + horizonColour), min(-1.6 * direction.y, 1.0));
    return mix(above, below, clamp(-direction.y / HORIZON_BLEND, 0.0, 1.0)) * (0.03 + 0.97 * daylight);
#else
    return GLOOM;
#endif
}

vec3 horizon() { return SKY == 1 ? mix(GLOOM, horizonColour, daylight) : GLOOM; }
