"""Stand-ins for GLSL's built-in functions, which answer as badly as GLSL 1.50 allows.

Where the specification leaves a result undefined, each gives `garbage`, or for `clamp` the median, as AMD's
compiler does. Everywhere else it gives the driver's own answer, so a shader that relies only on defined
results draws the same picture with them as without.

A driver may also count a uniform as active though nothing reads it, and Panda3D stops if one has no value.
So here every uniform that is declared is read.
"""

import contextlib
import re
from unittest.mock import patch

from game.engine import gpu

# For each function, its parameters, and when the result is undefined.
UNDEFINED = {
    "clamp": ("x low high", "low > high"),
    "smoothstep": ("low high x", "low >= high"),
    "pow": ("x y", "x < 0.0 || (x == 0.0 && y <= 0.0)"),
    "sqrt": ("x", "x < 0.0"),
    "inversesqrt": ("x", "x <= 0.0"),
    "log": ("x", "x <= 0.0"),
    "log2": ("x", "x <= 0.0"),
    "asin": ("x", "abs(x) > 1.0"),
    "acos": ("x", "abs(x) > 1.0"),
    "atan": ("y x", "x == 0.0 && y == 0.0"),
    "mod": ("x y", "y == 0.0"),
}
WRONG_ANSWERS = {"clamp": "min(max(x, high), low)"}
# The parameters that may be one float, though the others are vectors.
MAY_BE_SCALAR = {"clamp": ("low", "high"), "smoothstep": ("low", "high"), "mod": ("y",)}
# A half may be rounded either way, and Mesa rounds it to even.
OTHER_ROUNDING = "return abs(x - round(x)) == 0.5 ? 2.0 * x - round(x) : round(x);"
# Reading past the end of a texture is undefined.
FETCHES = """
vec4 hostile_texelFetch(samplerBuffer table, int at) {
    return at < 0 || at >= textureSize(table) ? vec4(GARBAGE) : texelFetch(table, at);
}
uvec4 hostile_texelFetch(usamplerBuffer table, int at) {
    return at < 0 || at >= textureSize(table) ? uvec4(0xF5A5A5A5u) : texelFetch(table, at);
}
vec4 hostile_texelFetch(sampler2D image, ivec2 at, int level) {
    bool outside = any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, textureSize(image, level)));
    return outside ? vec4(GARBAGE) : texelFetch(image, at, level);
}
uvec4 hostile_texelFetch(usampler2D image, ivec2 at, int level) {
    bool outside = any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, textureSize(image, level)));
    return outside ? uvec4(0xF5A5A5A5u) : texelFetch(image, at, level);
}
"""


def _overloads(name, parameters, body):
    """The function of floats, and those of vectors, which apply it to each component."""
    yield f"float hostile_{name}({', '.join(f'float {each}' for each in parameters)}) {{ {body} }}"
    for size in (2, 3, 4):
        for scalars in {(), MAY_BE_SCALAR.get(name, ())}:
            declared = ", ".join(
                f"{'float' if each in scalars else f'vec{size}'} {each}" for each in parameters
            )
            parts = (
                [each if each in scalars else f"{each}[{n}]" for each in parameters] for n in range(size)
            )
            calls = [f"hostile_{name}({', '.join(arguments)})" for arguments in parts]
            yield f"vec{size} hostile_{name}({declared}) {{ return vec{size}({', '.join(calls)}); }}"


def preamble(garbage):
    lines = [f"#define GARBAGE ({garbage})", FETCHES, *_overloads("round", ["x"], OTHER_ROUNDING)]
    for name, (parameters, undefined) in UNDEFINED.items():
        names = parameters.split()
        wrong = WRONG_ANSWERS.get(name, "GARBAGE")
        lines += _overloads(name, names, f"return {undefined} ? {wrong} : {name}({', '.join(names)});")
    body = f"return low > high ? {WRONG_ANSWERS['clamp']} : clamp(x, low, high);"
    lines.append(f"int hostile_clamp(int x, int low, int high) {{ {body} }}")
    body = ", ".join(f"hostile_clamp(x[{n}], low[{n}], high[{n}])" for n in range(3))
    lines.append(f"ivec3 hostile_clamp(ivec3 x, ivec3 low, ivec3 high) {{ return ivec3({body}); }}")
    for kind in ("vec2", "vec3", "vec4"):
        body = f"return dot(v, v) == 0.0 ? {kind}(GARBAGE) : normalize(v);"
        lines.append(f"{kind} hostile_normalize({kind} v) {{ {body} }}")
    lines += [f"#define {name} hostile_{name}" for name in (*UNDEFINED, "round", "normalize", "texelFetch")]
    return "\n".join(lines)


TOUCHES = """
float touch(float x) { return x; }
float touch(bool x) { return float(x); }
float touch(vec2 v) { return v.x; }
float touch(vec3 v) { return v.x; }
float touch(vec4 v) { return v.x; }
float touch(mat4 m) { return m[0].x; }
float touch(samplerBuffer table) { return float(textureSize(table)); }
float touch(usamplerBuffer table) { return float(textureSize(table)); }
float touch(sampler2D image) { return float(textureSize(image, 0).x); }
float touch(usampler2D image) { return float(textureSize(image, 0).x); }
float touch(sampler3D image) { return float(textureSize(image, 0).x); }
"""


def reading_every_uniform(source, is_vertex):
    """The source with a new `main`, which reads each uniform, and the last of each array, to no effect."""
    reads = []

    def note(declaration):
        names = re.findall(r"(\w+)(\[[^]]*\])?", declaration[1])
        total = " + ".join(f"touch({name}{f'[{name}.length() - 1]' if size else ''})" for name, size in names)
        number = len(reads)
        reads.append(f"#ifdef READS_{number}\n sum += read{number}();\n#endif")
        return f"{declaration[0]}\n#define READS_{number}\nfloat read{number}() {{ return {total}; }}\n"

    source = re.sub(r"^uniform \w+ ([^;]*);", note, source, flags=re.MULTILINE)
    effect = "gl_Position.x = 0.0" if is_vertex else "discard"
    main = ["void main() { own_main(); float sum = 0.0;", *reads, f"if (sum == -12345.678) {effect}; }}"]
    return "\n".join([TOUCHES, source.replace("void main()", "void own_main()"), *main])


@contextlib.contextmanager
def hostile_driver(garbage):
    """Every shader made meanwhile has the stand-ins. Yields the names of the files that they were made of."""
    real, files_used = gpu.shader_source, set()

    def shader_source(files, defines):
        files_used.update(files)
        version, rest = real(files, defines).split("\n", 1)
        if not any(name.startswith("section/software/") for name in files):  # those run on llvmpipe alone
            rest = reading_every_uniform(rest, files[-1].endswith(".vert"))
        return "\n".join([version, preamble(garbage), rest])

    with patch.object(gpu, "shader_source", shader_source):
        yield files_used
