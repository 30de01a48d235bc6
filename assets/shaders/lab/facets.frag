uniform float cutAt;  // what lies before this z is cut away
in vec4 vertexColour;
in vec3 normal, place;
out vec4 result;

void main() {
#if GLASS
    result = vertexColour;
#else
    if (place.z < cutAt) discard;
    result = vec4(shade(vertexColour.rgb, normalize(normal), place.xy), 1.0);
#endif
}
