#include "ambient_occlusion.h"

#include "shaders.h"

#define VIEW_POSITION                                                                                        \
    "uniform sampler2D depths;\n"                                                                            \
    "uniform mat4 projection;\n"                                                                             \
    "in vec2 corner;\n"                                                                                      \
    "out vec4 result;\n"                                                                                     \
    "vec3 position_at(ivec2 pixel) {\n"                                                                      \
    "    ivec2 size = textureSize(depths, 0);\n"                                                             \
    "    float depth = texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).r * 2 - 1;\n"                 \
    "    float z = (projection[3].z - depth * projection[3].w) / (depth * projection[2].w - "                \
    "projection[2].z);\n"                                                                                    \
    "    vec2 xy = ((pixel + 0.5) / size * 2 - 1) * (projection[2].w * z + projection[3].w);\n"              \
    "    return vec3((xy - projection[3].xy) / vec2(projection[0].x, projection[1].y), z);\n"                \
    "}\n"

/* After McGuire, Mara and Luebke, "Scalable Ambient Obscurance" (2012), at half resolution. The spiral of
 * samples differs within each block of 4 by 4 pixels, and the compositing averages such a block. */
static const char sampling_shader[] = VIEW_POSITION
    "uniform float pixels_per_metre;\n"
    "const int SAMPLES = 8;\n"
    "vec3 tangent(ivec2 pixel, vec3 p, ivec2 axis) {\n"
    "    vec3 a = position_at(pixel + axis) - p, b = p - position_at(pixel - axis);\n"
    "    ivec2 after = textureSize(depths, 0) - 1 - pixel;\n"
    "    return dot(pixel, axis) == 0 || (dot(after, axis) > 0 && abs(a.z) < abs(b.z)) ? a : b;\n"
    "}\n"
    "void main() {\n"
    "    ivec2 cell = ivec2(gl_FragCoord.xy), pixel = cell * 2;\n"
    "    vec3 p = position_at(pixel);\n"
    "    vec3 n = normalize(cross(tangent(pixel, p, ivec2(1, 0)), tangent(pixel, p, ivec2(0, 1))));\n"
    "    float scale = pixels_per_metre / (projection[2].w * p.z + projection[3].w);\n"
    "    float pixels = clamp(0.7 * scale, 6, 0.15 * textureSize(depths, 0).y + 6), radius = pixels / "
    "scale;\n"
    "    float phase = ((cell.x & 3) * 4 + (cell.y & 3) + 0.5) / 16, sum = 0;\n"
    "    vec2 direction = vec2(cos(phase * 31.416), sin(phase * 31.416));\n"
    "    for (int i = 0; i < SAMPLES; i++) {\n"
    "        ivec2 other = pixel + ivec2(direction * (2 + pixels * (i + phase) / SAMPLES));\n"
    "        vec3 v = position_at(clamp(other, ivec2(0), textureSize(depths, 0) - 1)) - p;\n"
    "        float away = length(v) + 1e-3 * radius;\n"
    "        sum += max(dot(v, n) / away - 0.1, 0) * clamp(2 - away / radius, 0, 1);\n"
    "        direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction; // The golden angle.\n"
    "    }\n"
    "    result = vec4(sum / SAMPLES);\n"
    "}\n";

/* An edge is where the surface bends or jumps between a pixel's two neighbours. */
static const char compositing_shader[] = VIEW_POSITION
    "uniform sampler2D samples;\n"
    "uniform vec2 fog_range;\n"
    "float bend(ivec2 pixel, vec3 p, ivec2 axis) {\n"
    "    if (dot(pixel, axis) == 0 || dot(textureSize(depths, 0) - 1 - pixel, axis) == 0) return 0.0;\n"
    "    return 1 - dot(normalize(position_at(pixel + axis) - p), normalize(p - position_at(pixel - "
    "axis)));\n"
    "}\n"
    "void main() {\n"
    "    vec2 uv = corner * 0.5 + 0.5, texel = 1.0 / textureSize(samples, 0);\n"
    "    ivec2 pixel = ivec2(uv * textureSize(depths, 0));\n"
    "    vec3 p = position_at(pixel);\n"
    "    float edge = smoothstep(0.03, 0.5, max(bend(pixel, p, ivec2(1, 0)), bend(pixel, p, ivec2(0, 1))));\n"
    "    uv = (pixel / 2) * texel;\n"
    "    float occlusion = texture(samples, uv - texel).r + texture(samples, uv + vec2(texel.x, -texel.y)).r "
    "+\n"
    "                      texture(samples, uv + texel).r + texture(samples, uv - vec2(texel.x, "
    "-texel.y)).r;\n"
    "    float shade = 1 - (1 - min(0.22 * occlusion, 0.45)) * (1 - 0.25 * edge);\n"
    "    if (fog_range.y > 0)\n"
    "        shade *= pow(clamp((fog_range.y - length(p)) / max(fog_range.y - fog_range.x, 1e-6), 0, 1), "
    "2);\n"
    "    result = vec4(0, 0, 0, shade);\n"
    "}\n";

ambient_occlusion ambient_occlusion_create(void)
{
    ambient_occlusion ao = {.sampling = gl_program(screen_vertex_shader, sampling_shader),
                            .compositing = gl_program(screen_vertex_shader, compositing_shader)};
    glGenTextures(1, &ao.depths);
    glBindTexture(GL_TEXTURE_2D, ao.depths);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return ao;
}

void ambient_occlusion_apply(ambient_occlusion *ao, viewport area)
{
    enum { SAMPLES_UNIT = 2 };
    GLint framebuffer;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glBindTexture(GL_TEXTURE_2D, ao->depths);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, area.x, area.y, area.width, area.height, 0);
    glDisable(GL_DEPTH_TEST);
    render_target_bind(&ao->samples, (area.width + 1) / 2, (area.height + 1) / 2);
    glUseProgram(ao->sampling);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)framebuffer);
    glViewport(area.x, area.y, area.width, area.height);
    glActiveTexture(GL_TEXTURE0 + SAMPLES_UNIT);
    glBindTexture(GL_TEXTURE_2D, ao->samples.colors);
    glActiveTexture(GL_TEXTURE0);
    glUseProgram(ao->compositing);
    glUniform1i(glGetUniformLocation(ao->compositing, "samples"), SAMPLES_UNIT);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}
