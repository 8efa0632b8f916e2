/* The SVG plan of one storey, seen from above: x runs to the right and z runs down. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reach.h"

/* In pixels. */
enum { MARGIN = 40, HEADER = 90, FOOTER = 110, MIN_WIDTH = 960, LABEL_HEIGHT = 16, MARK_RADIUS = 6 };

static const char *const floor_classes[] = {"unreached", "one-way", "reached", "outside"};
static const char *const floor_colors[] = {"#f4a6a0", "#fbdf8a", "#b9e0d2", "#eef1ea"};
static const char *const floor_words[] = {"not reached", "reached, no way back", "reached", "added ground"};

typedef struct rectangle {
    float x, y, width, height;
} rectangle;

typedef struct plan {
    text svg;
    const survey *survey;
    size_t storey;
    vrc_aabb box;
    float scale, left, width, height; /* Pixels in a metre, and pixels. */
    rectangle *taken;                 /* By marks and labels. */
    size_t taken_count;
} plan;

void append(text *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    t->bytes = reserve(t->bytes, &t->capacity, t->size + length + 1, 1);
    va_start(arguments, format);
    vsnprintf(t->bytes + t->size, length + 1, format, arguments);
    va_end(arguments);
    t->size += length;
}

/* Appends a string as XML text, and frees it. */
static void append_escaped(text *t, char *string)
{
    replace_controls(string);
    for (const char *c = string; *c; c++) append(t, strchr("<>&\"'", *c) ? "&#%d;" : "%c", *c);
    free(string);
}

static rectangle around(const plan *p, vrc_vec3 point, float radius)
{
    return (rectangle){p->left + (point.x - p->box.min.x) * p->scale - radius,
                       HEADER + (point.z - p->box.min.z) * p->scale - radius, 2 * radius, 2 * radius};
}

/* All storeys share one frame, so that their plans can be laid over one another. A storey that would be small
 * in it gets its own. */
static void choose_frame(plan *p)
{
    const survey *s = p->survey;
    p->box = (vrc_aabb){s->building->start, s->building->start};
    vrc_aabb own = s->storeys[p->storey].bounds;
    const vrc_floor_cell *cell;
    for (size_t i = 0; (cell = vrc_floor_map_cell(s->map, i)); i++) {
        const vrc_aabb point = {cell->position, cell->position};
        if (class_of(s, i) == NOT_FLOOR) continue;
        p->box = vrc_aabb_union(&p->box, &point);
        if (storey_at(s, cell->position) == p->storey) own = vrc_aabb_union(&own, &point);
    }
    if (vrc_vec3_distance(own.min, own.max) < vrc_vec3_distance(p->box.min, p->box.max) / 4) p->box = own;
    /* Walls may stand some way from the floor, behind furniture. */
    const vrc_aabb all = building_map_bounds(s->building);
    p->box.min =
        (vrc_vec3){fmaxf(p->box.min.x - 3, all.min.x), p->box.min.y, fmaxf(p->box.min.z - 3, all.min.z)};
    p->box.max =
        (vrc_vec3){fminf(p->box.max.x + 3, all.max.x), p->box.max.y + 3, fminf(p->box.max.z + 3, all.max.z)};
    const vrc_vec3 size = vrc_vec3_subtract(p->box.max, p->box.min);
    const float longest = fmaxf(size.x, size.z);
    p->scale = clamp(longest * 22, MIN_WIDTH - 2 * MARGIN, 3000) / longest;
    p->width = ceilf(fmaxf(MIN_WIDTH, size.x * p->scale + 2 * MARGIN));
    p->height = ceilf(HEADER + size.z * p->scale + FOOTER);
    p->left = (p->width - size.x * p->scale) / 2;
}

/* Each run of cells is a line nearly as wide as the walker, so the colour covers the floor under its body. */
static void draw_floor(plan *p, floor_class category)
{
    const survey *s = p->survey;
    const float size = vrc_floor_map_cell_size(s->map),
                width = 2 * s->building->settings.walker.radius / size - 0.6f;
    text path = {0};
    int32_t row = 0, first = 0, last = 0;
    const vrc_floor_cell *cell;
    for (size_t i = 0; (cell = vrc_floor_map_cell(s->map, i)); i++) {
        if (class_of(s, i) != category || storey_at(s, cell->position) != p->storey) continue;
        if (!path.size || cell->row != row || cell->column > last + 1) {
            if (path.size) append(&path, "h%ld", (long)last - first);
            append(&path, "m%ld %ld", (long)cell->column - last, (long)cell->row - row);
            first = cell->column;
        }
        last = cell->column;
        row = cell->row;
    }
    if (path.size)
        append(&p->svg,
               "<path class=\"%s\" transform=\"scale(%.9g) translate(.5 .5)\" stroke=\"%s\" "
               "stroke-width=\"%.3g\" stroke-linecap=\"%s\" d=\"%sh%ld\"/>\n",
               floor_classes[category], 100.0 * size, floor_colors[category], fmaxf(width, 1.1f),
               width > 1.5f ? "round" : "square", path.bytes, (long)last - first);
    free(path.bytes);
}

static bool is_free(const plan *p, rectangle r)
{
    for (const rectangle *t = p->taken; t < p->taken + p->taken_count; t++)
        if (r.x < t->x + t->width + 2 && t->x < r.x + r.width + 2 && r.y < t->y + t->height + 2 &&
            t->y < r.y + r.height + 2)
            return false;
    return r.x > 0 && r.x + r.width < p->width && r.y > HEADER - 10 &&
           r.y + r.height < p->height - FOOTER + 10;
}

/* Puts a label at the nearest free place, with a line to its point. It is left out if there is none. */
static void draw_label(plan *p, vrc_vec3 point, const char *words, const char *color)
{
    const rectangle at = around(p, point, 0);
    rectangle r = {0, 0, 8 + 6.7f * (float)strlen(words), LABEL_HEIGHT};
    for (int distance = 14; distance < 300; distance += 10) {
        for (int i = 0; i < 16; i++) {
            const float dx = cosf((float)i * PI / 8), dy = -sinf((float)i * PI / 8);
            const float x = at.x + dx * (float)distance, y = at.y + dy * (float)distance;
            r.x = roundf(x + (clamp(2 * dx, -1, 1) - 1) * r.width / 2);
            r.y = roundf(y + (clamp(2 * dy, -1, 1) - 1) * r.height / 2);
            if (!is_free(p, r)) continue;
            p->taken[p->taken_count++] = r;
            append(&p->svg,
                   "<g class=\"label\" stroke=\"%s\"><path d=\"M%.0f %.0fL%.0f %.0f\"/><rect x=\"%.0f\" "
                   "y=\"%.0f\" width=\"%.0f\" height=\"%d\"/><text x=\"%.0f\" y=\"%.0f\">%s</text></g>\n",
                   color, at.x, at.y, x, y, r.x, r.y, r.width, LABEL_HEIGHT, r.x + r.width / 2, r.y + 12,
                   words);
            return;
        }
    }
}

static const struct mark {
    const char *word, *color, *shape;
} marks[] = {{"too narrow", "#c2185b", "m-7 0l7-7 7 7-7 7z"},
             {"too low", "#6a3fb5", "m-7-5h14l-7 12z"},
             {"too high", "#b34700", "m-7 5h14l-7-12z"},
             {"too steep", "#5d4037", "m-6 5h12v-12z"},
             {"start", "#0b5cad", "m0-10l7 17-7-4-7 4z"}};
static const struct mark *const start_mark = &marks[LENGTH_OF(marks) - 1];

static void begin_mark(plan *p, const struct mark *m, float x, float y, float degrees)
{
    append(&p->svg,
           "<path class=\"mark\" fill=\"%s\" transform=\"translate(%.0f %.0f) rotate(%.0f)\" d=\"M0 0%s\">",
           m->color, x, y, degrees, m->shape);
}

static void draw_marks(plan *p)
{
    const survey *s = p->survey;
    const building *b = s->building;
    p->taken = allocate(2 * s->barrier_count + 2, sizeof *p->taken);
    for (size_t i = 0; i < s->barrier_count; i++)
        if (storey_at(s, s->barriers[i].position) == p->storey)
            p->taken[p->taken_count++] = around(p, s->barriers[i].position, MARK_RADIUS);
    if (storey_at(s, b->start) == p->storey) {
        p->taken[p->taken_count++] = around(p, b->start, MARK_RADIUS + 3);
        draw_label(p, b->start, start_mark->word, start_mark->color);
        begin_mark(p, start_mark, around(p, b->start, 0).x, around(p, b->start, 0).y, -b->heading / DEGREES);
        append(&p->svg, "</path>\n");
    }
    for (size_t i = 0; i < s->barrier_count; i++) {
        const vrc_floor_barrier *barrier = &s->barriers[i];
        if (storey_at(s, barrier->position) != p->storey) continue;
        char *limit = describe_limit(barrier), *words = format_string("%d %s", (int)i + 1, limit);
        const rectangle at = around(p, barrier->position, 0);
        draw_label(p, barrier->position, words, marks[barrier->kind].color);
        begin_mark(p, &marks[barrier->kind], at.x, at.y, 0);
        append(&p->svg, "<title>%s ", words);
        append_escaped(&p->svg, describe_obstacle(s, barrier));
        append(&p->svg, "</title></path>\n");
        free(limit);
        free(words);
    }
    free(p->taken);
}

static void draw_legend(plan *p)
{
    const float y = p->height - FOOTER + 36;
    for (int category = REACHED, x = MARGIN; category >= UNREACHED;
         x += category == ONE_WAY ? 300 : 210, category--)
        append(&p->svg,
               "<path fill=\"%s\" d=\"M%d %.0fh18v14h-18z\"/><text x=\"%d\" y=\"%.0f\">%s: %.1f "
               "m&#178;</text>\n",
               floor_colors[category], x, y - 12, x + 24, y, floor_words[category],
               p->survey->storeys[p->storey].area[category]);
    if (p->survey->building->ground)
        append(&p->svg, "<path fill=\"%s\" d=\"M%d %.0fh18v14h-18z\"/><text x=\"%d\" y=\"%.0f\">%s</text>\n",
               floor_colors[OUTSIDE], MARGIN + 740, y - 12, MARGIN + 764, y, floor_words[OUTSIDE]);
    float x = MARGIN;
    for (size_t i = 0; i < LENGTH_OF(marks); i++, x += 105) {
        begin_mark(p, &marks[i], x + 9, y + 26, 0);
        append(&p->svg, "</path><text x=\"%.0f\" y=\"%.0f\">%s</text>\n", x + 22, y + 30, marks[i].word);
    }
    append(&p->svg,
           "<path fill=\"#e08a1e\" d=\"M%.0f %.0fh18v3h-18z\"/><text x=\"%.0f\" y=\"%.0f\">door</text>\n", x,
           y + 25, x + 24, y + 30);

    const float metres = scale_bar_length(200 / p->scale);
    append(&p->svg,
           "<path fill=\"none\" stroke=\"#222\" stroke-width=\"2\" d=\"M%.0f %.0fv7h%.1fv-7\"/>"
           "<text x=\"%.0f\" y=\"%.0f\">%g m</text>\n",
           x + 110, y + 23, metres * p->scale, x + 118 + metres * p->scale, y + 30, metres);
}

text draw_plan(const survey *s, size_t storey_index, const char *title)
{
    plan p = {.survey = s, .storey = storey_index};
    choose_frame(&p);
    const float pixel = 100 / p.scale;
    append(&p.svg,
           PLAN_SIGNATURE
           " xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\" "
           "font-family=\"sans-serif\" font-size=\"13\">\n<style>.wall{stroke:#222;stroke-width:%.3g}"
           ".filled{fill:#444}.fitting{stroke:#678;stroke-width:%.3g}.door{stroke:#e08a1e;stroke-width:%.3g}"
           ".mark{stroke:#fff}.label rect{fill:#fff}"
           ".label text{stroke:none;font:11px monospace;text-anchor:middle}</style>\n"
           "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
           p.width, p.height, p.width, p.height, 1.2 * pixel, 0.8 * pixel, 1.2 * pixel);
    append(&p.svg,
           "<g fill=\"none\" stroke-linejoin=\"round\" transform=\"translate(%.1f %.1f) scale(%.9g)\">\n",
           p.left - p.box.min.x * p.scale, HEADER - p.box.min.z * p.scale, p.scale / 100.0);
    draw_floor(&p, OUTSIDE);
    for (floor_class category = UNREACHED; category <= REACHED; category++) draw_floor(&p, category);
    draw_walls(&p.svg, s, storey_index, &p.box);

    /* Long walls may run on under the heading and the legend. */
    append(&p.svg, "</g>\n<path fill=\"#fff\" d=\"M0 0H%.0fV%dH0zM0 %.0fH%.0fv%dH0z\"/>\n", p.width, HEADER,
           p.height - FOOTER, p.width, FOOTER);
    char *name = describe_storey(s, storey_index);
    append(&p.svg, "<text x=\"%d\" y=\"40\" font-size=\"20\">", MARGIN);
    append_escaped(&p.svg, format_string("%s, storey %s, at %+.2f m", title, name,
                                         tidy(s->storeys[storey_index].level)));
    append(&p.svg, "</text>\n<text x=\"%d\" y=\"64\">", MARGIN);
    append_escaped(&p.svg, describe_walker(&s->building->settings.walker));
    append(&p.svg, "</text>\n");
    free(name);
    draw_marks(&p);
    draw_legend(&p);
    append(&p.svg, "</svg>\n");
    return p.svg;
}
