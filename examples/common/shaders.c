#include "shaders.h"

#define MESH_ATTRIBUTES                                                                                      \
    "layout(location = 0) in vec3 position;\n"                                                               \
    "layout(location = 1) in vec3 normal;\n"                                                                 \
    "layout(location = 2) in vec2 texcoord;\n"                                                               \
    "layout(location = 3) in vec4 vertex_color;\n"                                                           \
    "layout(location = 4) in mat4 model;\n"                                                                  \
    "layout(location = 8) in vec4 instance_color;\n"

const char shadow_vertex_shader[] =
    MESH_ATTRIBUTES "uniform mat4 to_shadow;\n"
                    "out vec2 uv;\n"
                    "void main() { uv = texcoord; gl_Position = to_shadow * (model * vec4(position, 1)); }\n";

const char shadow_fragment_shader[] = "in vec2 uv;\n"
                                      "uniform sampler2D picture;\n"
                                      "uniform float cutoff;\n"
                                      "void main() { if (texture(picture, uv).a < cutoff) discard; }\n";

const char surface_vertex_shader[] = MESH_ATTRIBUTES
    "uniform mat4 view, projection;\n"
    "uniform vec3 eye;\n"
    "uniform float pixels_per_metre, cut_above_eye;\n"
    "out vec3 from_eye, smooth_normal;\n"
    "out vec2 uv;\n"
    "centroid out vec4 tint;\n"
    "flat out float opacity;\n"
    "void main() {\n"
    "    from_eye = mat3(model) * position + (model[3].xyz - eye);\n"
    "    // The cofactors transform a normal as the inverse transpose does, but for its length and sign.\n"
    "    vec3 x = model[0].xyz, y = model[1].xyz, z = model[2].xyz;\n"
    "    vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;\n"
    "    smooth_normal = turned / max(length(turned), 1e-30);\n"
    "    uv = texcoord;\n"
    "    tint = vertex_color * vec4(instance_color.rgb, 1);\n"
    "    opacity = instance_color.a;\n"
    "    gl_Position = projection * vec4(mat3(view) * from_eye, 1);\n"
    "    gl_ClipDistance[0] = cut_above_eye - from_eye.y;\n"
    "    // A point keeps its size in u.\n"
    "    gl_PointSize = uv.x > 0 ? clamp(uv.x * pixels_per_metre / gl_Position.w, 1, 24) : 3;\n"
    "}\n";

const char surface_fragment_shader[] =
    "in vec3 from_eye, smooth_normal;\n"
    "in vec2 uv;\n"
    "centroid in vec4 tint;\n"
    "flat in float opacity;\n"
    "uniform sampler2D picture;\n"
    "uniform vec3 sky_light, ground_light, sunlight, to_sun, emissive, fog;\n"
    "uniform sampler2DShadow shadows;\n"
    "uniform mat4 to_shadow;\n"
    "uniform vec3 eye;\n"
    "uniform float shadow_texel;\n"
    "uniform vec2 fog_range;\n"
    "uniform float specular, cutoff;\n"
    "uniform bool is_masked, is_unlit, is_points;\n"
    "uniform int light_count;\n"
    "uniform vec4 light_positions[8]; // From the eye, and the range.\n"
    "uniform vec3 light_colors[8];\n"
    "out vec4 result;\n"
    "float sun_visibility(vec3 n) {\n"
    "    if (shadow_texel == 0) return 1.0;\n"
    "    // An offset along the normal prevents shadow acne.\n"
    "    vec3 p = (to_shadow * vec4(eye + from_eye + n * (1.5 * shadow_texel), 1)).xyz;\n"
    "    float edge_fade = smoothstep(0.85, 1.0, max(max(abs(p.x), abs(p.y)), abs(p.z)));\n"
    "    return max(texture(shadows, p * 0.5 + vec3(0.5, 0.5, 0.49995)), edge_fade);\n"
    "}\n"
    "vec3 light_on(vec3 n, vec3 sun) {\n"
    "    // Walls that face different ways differ a little even in the shade.\n"
    "    vec3 light = emissive + mix(ground_light, sky_light, n.y * 0.5 + 0.5) * (1 + 0.09 * n.z - 0.04 * "
    "n.x);\n"
    "    light += sun * max(dot(n, to_sun), 0);\n"
    "    for (int i = 0; i < light_count; i++) {\n"
    "        vec3 to_light = light_positions[i].xyz - from_eye;\n"
    "        float away = max(length(to_light), 1e-6), fade = max(1 - away / light_positions[i].w, 0);\n"
    "        light += light_colors[i] * fade * fade * max(dot(n, to_light) / away * 0.8 + 0.2, 0);\n"
    "    }\n"
    "    return light;\n"
    "}\n"
    "void main() {\n"
    "    vec3 toward_eye = cross(dFdx(from_eye), dFdy(from_eye));\n"
    "    result = tint * texture(picture, uv, -0.5);\n"
    "    if (result.a < cutoff || (is_points && length(gl_PointCoord - 0.5) > 0.5)) discard;\n"
    "    result.a = is_masked ? opacity : result.a * opacity;\n"
    "    float away = length(from_eye);\n"
    "    if (!is_unlit) {\n"
    "        vec3 n = normalize(dot(smooth_normal, toward_eye) < 0 ? -smooth_normal : smooth_normal);\n"
    "        float highlight = pow(max(dot(n, normalize(to_sun - from_eye / away)), 0), 48);\n"
    "        vec3 sun = sunlight * sun_visibility(n);\n"
    "        result.rgb = result.rgb * light_on(n, sun) + sun * (2 * specular * highlight);\n"
    "    }\n"
    "    if (fog_range.y > 0) {\n"
    "        float clear = clamp((fog_range.y - away) / max(fog_range.y - fog_range.x, 1e-6), 0, 1);\n"
    "        result.rgb = mix(fog, result.rgb, clear * clear);\n"
    "    }\n"
    "}\n";

const char section_vertex_shader[] =
    MESH_ATTRIBUTES "uniform vec3 eye;\n"
                    "void main() { gl_Position = vec4(mat3(model) * position + (model[3].xyz - eye), 1); }\n";

/* Draws a level strip along the line where a triangle crosses the cut. This needs no closed mesh and no
 * winding order. */
const char section_geometry_shader[] =
    "layout(triangles) in;\n"
    "layout(triangle_strip, max_vertices = 4) out;\n"
    "uniform mat4 view, projection;\n"
    "uniform float pixels_per_metre, cut_above_eye;\n"
    "vec4 to_clip(vec3 p) { return projection * vec4(mat3(view) * p, 1); }\n"
    "void main() {\n"
    "    vec3 ends[2];\n"
    "    int count = 0;\n"
    "    for (int i = 0; i < 3; i++) {\n"
    "        vec3 a = gl_in[i].gl_Position.xyz, b = gl_in[(i + 1) % 3].gl_Position.xyz;\n"
    "        if ((a.y < cut_above_eye) != (b.y < cut_above_eye))\n"
    "            ends[count++] = mix(a, b, (cut_above_eye - a.y) / (b.y - a.y));\n"
    "    }\n"
    "    if (count < 2 || ends[0] == ends[1]) return;\n"
    "    vec3 along = normalize(ends[1] - ends[0]), across = vec3(along.z, 0, -along.x);\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        float pixel = abs(to_clip(ends[i / 2]).w) / pixels_per_metre;\n"
    "        vec3 corner = along * (i / 2 * 2 - 1) + across * (i % 2 * 2 - 1);\n"
    "        gl_Position = to_clip(ends[i / 2] + corner * clamp(0.05, 0.7 * pixel, 2 * pixel));\n"
    "        EmitVertex();\n"
    "    }\n"
    "}\n";

const char section_fragment_shader[] = "out vec4 result;\n"
                                       "void main() { result = vec4(0.1, 0.11, 0.13, 1); }\n";

const char sky_vertex_shader[] =
    "uniform mat4 view, projection;\n"
    "out vec3 direction;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;\n"
    "    vec2 slope = corner / vec2(projection[0].x, projection[1].y) * -projection[2].w;\n"
    "    direction = vec3(slope, -1) * mat3(view);\n"
    "    gl_Position = vec4(corner, 1, 1);\n"
    "}\n";

const char sky_fragment_shader[] =
    "in vec3 direction;\n"
    "uniform vec3 zenith, horizon, sunlight, to_sun, fog;\n"
    "uniform vec2 fog_range;\n"
    "uniform float clouds;\n"
    "out vec4 result;\n"
    "float hash(vec2 cell) { return fract(sin(dot(cell, vec2(41.3, 17.9))) * 2719.7); }\n"
    "float value_noise(vec2 p) {\n"
    "    vec2 cell = floor(p), f = smoothstep(0, 1, p - cell);\n"
    "    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),\n"
    "               mix(hash(cell + vec2(0, 1)), hash(cell + 1), f.x), f.y);\n"
    "}\n"
    "void main() {\n"
    "    vec3 d = normalize(direction);\n"
    "    float up = max(d.y, 0);\n"
    "    vec3 sky = mix(zenith, horizon, pow(1 - up, 3));\n"
    "    if (clouds > 0) {\n"
    "        vec2 p = d.xz * 2.5 / (up + 0.2);\n"
    "        float cover = value_noise(p) * 0.58 + value_noise(p * 2.7) * 0.28 + value_noise(p * 7.1) * "
    "0.14;\n"
    "        sky = mix(sky, vec3(0.98), smoothstep(0.5, 0.8, cover) * min(up * 6, 1) * clouds);\n"
    "        sky += sunlight * pow(max(dot(d, to_sun), 0), 200) * 2;\n"
    "    }\n"
    "    // Fog lies in a layer, so a thin one leaves the sky overhead.\n"
    "    if (fog_range.y > 0) sky = mix(fog, sky, clamp((up - 0.1) * fog_range.y / 100, 0, 1));\n"
    "    result = vec4(sky, 1);\n"
    "}\n";
