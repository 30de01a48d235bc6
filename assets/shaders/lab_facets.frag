uniform float cutAt;  // what lies before this z is cut away
in vec4 tone;
in vec3 normal, place;
out vec4 result;

void main() {
#if GLASS
    result = tone;
#else
    if (place.z < cutAt) discard;
    result = vec4(lit(tone.rgb, normalize(normal), place.xy), 1.0);
#endif
}
