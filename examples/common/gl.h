/* OpenGL 3.3 core and GLFW, in the order that they need. */
#ifndef COMMON_GL_H
#define COMMON_GL_H

#include <glad/gl.h>

#include <GLFW/glfw3.h>

/* Compiles and links a program, or dies with the driver's message. */
GLuint gl_program(const char *vertex_source, const char *fragment_source);

/* Feeds an attribute of `size` floats from the bound array buffer. */
void gl_attribute(GLuint location, GLint size, size_t stride, size_t offset);

#endif
