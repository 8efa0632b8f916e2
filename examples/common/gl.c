#include "gl.h"

#include "util.h"

static void attach(GLuint program, GLenum kind, const char *source)
{
    const char *sources[] = {"#version 330 core\n", source};
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, sources, NULL);
    glCompileShader(shader);

    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        die("a shader does not compile: %s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gl_program(const char *vertex_source, const char *fragment_source)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);

    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        die("shaders do not link: %s", log);
    }
    return program;
}

void gl_attribute(GLuint location, GLint size, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer. */
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}
