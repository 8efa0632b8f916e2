#include "overlay.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_easy_font.h>

#include "gl.h"

/* In the font's own pixels. */
#define LINE_HEIGHT 11
#define PADDING 4
#define COLUMN_GAP 8

#define MAX_LINE_LENGTH 160
#define MAX_LINES 48

typedef struct corner {
    float x, y;
    color color;
} corner;

struct overlay {
    GLuint program, vertex_array, buffer;
    int width, height;
    float stacked[ANCHOR_COUNT]; /* Pixels taken at each anchor. */
    corner *corners;
    size_t count, capacity;
};

typedef struct panel {
    char cells[MAX_LINES][2][MAX_LINE_LENGTH + 1];
    int lines;
    int second_column, width;
} panel;

static const char vertex_source[] = "layout(location = 0) in vec2 position;\n"
                                    "layout(location = 1) in vec4 color;\n"
                                    "out vec4 fill;\n"
                                    "void main() { fill = color; gl_Position = vec4(position, 0, 1); }\n";
static const char fragment_source[] = "in vec4 fill;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = fill; }\n";

overlay *overlay_create(void)
{
    overlay *o = allocate(1, sizeof *o);
    o->program = gl_program(vertex_source, fragment_source);
    glGenVertexArrays(1, &o->vertex_array);
    glGenBuffers(1, &o->buffer);
    glBindVertexArray(o->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, o->buffer);
    gl_attribute(0, 2, sizeof(corner), offsetof(corner, x));
    gl_attribute(1, 4, sizeof(corner), offsetof(corner, color));
    stb_easy_font_spacing(0);
    return o;
}

void overlay_destroy(overlay *o)
{
    free(o->corners);
    free(o);
}

void overlay_begin(overlay *o, int width, int height)
{
    o->width = width;
    o->height = height;
    o->count = 0;
    memset(o->stacked, 0, sizeof o->stacked);
}

void overlay_triangle(overlay *o, overlay_point a, overlay_point b, overlay_point c, color fill)
{
    const overlay_point points[] = {a, b, c};
    o->corners = reserve(o->corners, &o->capacity, o->count + 3, sizeof *o->corners);
    for (int i = 0; i < 3; i++)
        o->corners[o->count++] =
            (corner){2 * points[i].x / (float)o->width - 1, 1 - 2 * points[i].y / (float)o->height, fill};
}

static void add_quad(overlay *o, const overlay_point p[4], color fill)
{
    overlay_triangle(o, p[0], p[1], p[2], fill);
    overlay_triangle(o, p[0], p[2], p[3], fill);
}

void overlay_rectangle(overlay *o, float x, float y, float width, float height, color fill)
{
    add_quad(o, (overlay_point[]){{x, y}, {x, y + height}, {x + width, y + height}, {x + width, y}}, fill);
}

void overlay_line(overlay *o, overlay_point a, overlay_point b, float width, color fill)
{
    const float length = hypotf(b.x - a.x, b.y - a.y);
    if (!(length > 0)) return;
    const float x = (b.x - a.x) / length * width / 2, y = (b.y - a.y) / length * width / 2;
    add_quad(o,
             (overlay_point[]){{a.x - x - y, a.y - y + x},
                               {b.x + x - y, b.y + y + x},
                               {b.x + x + y, b.y + y - x},
                               {a.x - x + y, a.y - y - x}},
             fill);
}

/* Replaces each UTF-8 character by one that the font has. */
static void fold_to_ascii(char *text)
{
    static const char latin[] = /* U+00C0 to U+017F. */
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy"
        "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
        "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
    char *out = text;
    for (const unsigned char *p = (unsigned char *)text; *p; p++) {
        const bool is_latin = *p >= 0xc3 && *p <= 0xc5 && (p[1] & 0xc0) == 0x80;
        if ((*p & 0xc0) != 0x80)
            *out++ = (char)(is_latin ? latin[(*p - 0xc3) * 64 + (p[1] & 0x3f)] : *p < 0x80 ? *p : '?');
    }
    *out = '\0';
}

static void add_glyphs(overlay *o, float x, float y, float scale, const char *text, color text_color)
{
    for (; *text; text++) {
        char letter[2] = {*text, 0};
        float quads[32][4][4]; /* x, y, z and a packed colour for each corner of each stroke. */
        const int count = stb_easy_font_print(0, 0, letter, NULL, quads, sizeof quads);
        for (int i = 0; i < count; i++) {
            const float *first = quads[i][0], *opposite = quads[i][2];
            overlay_rectangle(o, x + first[0] * scale, y + first[1] * scale, (opposite[0] - first[0]) * scale,
                              (opposite[1] - first[1]) * scale, text_color);
        }
        x += (float)stb_easy_font_width(letter) * scale;
    }
}

/* Fills a cell up to a tab, the line's end or the last space that fits, and returns what is left. */
static const char *fill_cell(char *cell, const char *text, size_t max_length)
{
    size_t length = strcspn(text, "\t\n");
    if (length > max_length) {
        length = max_length;
        while (length > max_length / 2 && text[length] != ' ') length--;
    }
    for (size_t i = 0; i < length; i++) cell[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    return text + length;
}

static void lay_out(panel *p, const char *text, size_t max_length)
{
    int second_width = 0;
    for (; *text && p->lines < MAX_LINES; p->lines++) {
        char *first = p->cells[p->lines][0], *second = p->cells[p->lines][1];
        text = fill_cell(first, text, max_length);
        const int first_width = stb_easy_font_width(first);
        if (first_width > p->width) p->width = first_width;
        if (*text == '\t') {
            text = fill_cell(second, text + 1, max_length);
            if (first_width + COLUMN_GAP > p->second_column) p->second_column = first_width + COLUMN_GAP;
            if (stb_easy_font_width(second) > second_width) second_width = stb_easy_font_width(second);
        }
        if (*text == '\n' || *text == ' ') text++;
    }
    if (p->second_column + second_width > p->width) p->width = p->second_column + second_width;
}

/* The top left of a panel, on whole pixels so that the letters stay sharp. */
static overlay_point place(overlay *o, anchor where, float width, float height, float margin)
{
    static const float across[ANCHOR_COUNT] = {0, 0.5f, 1, 0.5f, 0, 0.5f, 1};
    const float taken = o->stacked[where];
    o->stacked[where] += height + margin;
    /* Later panels in the top corners go below a wide one between them. */
    for (anchor a = AT_TOP_LEFT; where == AT_TOP && width > (float)o->width / 3 && a <= AT_TOP_RIGHT; a++)
        o->stacked[a] = fmaxf(o->stacked[a], o->stacked[AT_TOP]);

    float y = margin + taken;
    if (where == AT_CENTER) y = (float)o->height / 3 + taken;
    if (where > AT_CENTER) y = (float)o->height - y - height;
    const float x = margin + across[where] * ((float)o->width - width - 2 * margin);
    return (overlay_point){floorf(x), floorf(y)};
}

/* Adds a panel at an anchor, or else with the middle of its top edge as near to `top` as the window allows.
 */
static VA_PRINTF_LIKE(4) void add_panel(overlay *o, anchor where, const overlay_point *top,
                                        const char *format, va_list arguments)
{
    char text[MAX_LINES * MAX_LINE_LENGTH];
    vsnprintf(text, sizeof text, format, arguments);
    fold_to_ascii(text);

    const float scale = fmaxf(1, floorf((float)o->height / 360)) * (where == AT_CENTER ? 2.0f : 1.0f);
    panel p = {0};
    lay_out(&p, text, (size_t)clamp((float)o->width / (6.5f * scale), 8, MAX_LINE_LENGTH));
    if (p.lines == 0) return;

    const float padding = PADDING * scale, width = (float)p.width * scale + 2 * padding;
    const float height = (float)(p.lines * LINE_HEIGHT - 3) * scale + 2 * padding;
    const overlay_point at =
        top ? (overlay_point){floorf(clamp(top->x - width / 2, 0, (float)o->width - width)),
                              floorf(clamp(top->y, 0, (float)o->height - height))}
            : place(o, where, width, height, padding);
    overlay_rectangle(o, at.x, at.y, width, height, rgba(0.05f, 0.06f, 0.08f, 0.6f));
    for (int i = 0; i < p.lines; i++) {
        const float x = at.x + padding, y = at.y + padding + (float)(i * LINE_HEIGHT) * scale;
        add_glyphs(o, x, y, scale, p.cells[i][0], p.cells[i][1][0] ? rgb(1, 0.85f, 0.45f) : WHITE);
        add_glyphs(o, x + (float)p.second_column * scale, y, scale, p.cells[i][1], WHITE);
    }
}

void overlay_text(overlay *o, anchor where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_panel(o, where, NULL, format, arguments);
    va_end(arguments);
}

void overlay_label(overlay *o, overlay_point top, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_panel(o, AT_TOP, &top, format, arguments);
    va_end(arguments);
}

void overlay_draw(overlay *o)
{
    glViewport(0, 0, o->width, o->height);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glUseProgram(o->program);
    glBindVertexArray(o->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, o->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(o->count * sizeof(corner)), o->corners, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)o->count);
}
