// A patch of the floor under a piece, where the slice cuts that floor.
// Texels: drop, rounding, darkness and whether on blocks; centre; the floor's normal; half sizes; axes.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

// Lengths are handed on in units of the width of the shadow's soft edge.
out vec4 local, above;  // in the piece's frame: this point, and the one over it at the centre's height
out vec3 onFloor;       // from -1 to 1 between the floor's edges, along x, z and w
flat out vec4 halfSizes, parameters;  // the latter is rounding, darkness, and what the drop leaves of it

// How far the floor runs from a cell in one direction.
float floorRun(vec4 cell, vec4 direction) {
    if (!hasAny(materialAt(cell + direction), IS_SOLID)) return 0.5;
    return hasAny(materialAt(cell + 2.0 * direction), IS_SOLID) ? 99.0 : 1.5;
}

void main() {
    int first = 8 * (gl_InstanceID * ROWS_PER_INSTANCE + int(p3d_Vertex.z));
    vec4 numbers = texelFetch(rows, first), centre = texelFetch(rows, first + 1);
    vec4 normal = texelFetch(rows, first + 2), size = texelFetch(rows, first + 3);
    mat4 axes;
    for (int n = 0; n < 4; n++) axes[n] = texelFetch(rows, first + 4 + n);
    float soft = min(numbers.y + sqrt(minComponent(size) * maxComponent(size)), 0.5) * (SHADOW_SPREAD - 1.0);

    vec4 under = centre - vec4(0, numbers.x, 0, 0), foot = toCamera(under + 0.008 * normal);
    vec4 tilt = normal * viewFrame;
    float share = dot(tilt.xyz, tilt.xyz);
    vec3 across = normalize(cross(tilt.xyz, vec3(0.01, 0.02, 1))), along = normalize(cross(tilt.xyz, across));
    mat4 cameraAxes = transpose(viewFrame) * axes;
    vec2 reach = numbers.y + 0.8 * soft
        + vec2(dot(abs(vec4(across, 0) * cameraAxes), size), dot(abs(vec4(along, 0) * cameraAxes), size));
    vec3 inCamera = foot.xyz + tilt.xyz * tilt.w * foot.w / share + mat2x3(across, along) * (reach * p3d_Vertex.xy);
    gl_Position = share > 0.01 && dot(tilt, foot) < 0.0 ? project(0.997 * inCamera) : OFF_SCREEN;

    vec4 point = eye + viewFrame * vec4(inCamera, 0), cell = floor(under - vec4(0, 0.1, 0, 0));
    if (numbers.w > 0.0 && !hasAny(materialAt(cell), IS_SOLID)) gl_Position = OFF_SCREEN;
    local = (point - centre) * axes / soft;
    above = ((point - centre) * vec4(1, 0, 1, 1)) * axes / soft;
    halfSizes = size / soft;
    parameters = vec4(numbers.y / soft, numbers.z, 1.0 - numbers.x / DROP, 0);
    for (int n = 0; n < 3; n++) {
        vec4 direction = vec4(n == 0, 0, n == 1, n == 2);
        float back = floorRun(cell, -direction), on = floorRun(cell, direction);
        onFloor[n] = numbers.w * (2.0 * dot(point - cell - 0.5, direction) + back - on) / (back + on);
    }
}
