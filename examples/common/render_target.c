#include "render_target.h"

#include "util.h"

static void attach(const render_target *c, GLuint *buffer, GLenum format, GLenum attachment)
{
    if (!*buffer) glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, c->width, c->height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

void render_target_bind(render_target *c, int width, int height)
{
    if (!c->framebuffer) glGenFramebuffers(1, &c->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, c->framebuffer);
    glViewport(0, 0, width, height);
    if (width == c->width && height == c->height) return;
    c->width = width;
    c->height = height;
    attach(c, &c->colors, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(c, &c->depths, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

static void read_from(const render_target *c)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, c->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

void render_target_blit(const render_target *c, viewport area)
{
    read_from(c);
    glBlitFramebuffer(0, 0, c->width, c->height, area.x, area.y, area.x + area.width, area.y + area.height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

/* Read directly, a multisampled window may give one sample of each pixel. A blit resolves them. */
unsigned char *read_window(int width, int height)
{
    render_target copy = {0};
    render_target_bind(&copy, width, height);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    read_from(&copy);
    unsigned char *pixels = allocate((size_t)width * (size_t)height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return pixels;
}
